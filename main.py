"""Start Crowd Lab from a checkout."""

from scenes import main

if __name__ == "__main__":
    main()

"""The window: loop, drawing, controls, tools and text."""

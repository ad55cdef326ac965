"""Connected components of a contact network."""

import numpy as np

from crowd.physics.jit import Array, Index, inline, kernel


@inline
def _root(cluster: Array, person: Index) -> Index:
    while cluster[person] != person:
        cluster[person] = cluster[cluster[person]]
        person = cluster[person]
    return person


@kernel
def label_clusters(first: Array, second: Array, cluster: Array, size: Array) -> int:
    """Union–find over the links from `first` to `second`. Returns the size of the largest cluster.

    Fills in each person's `cluster`, named after its lowest member, and that cluster's `size`.
    """
    for person in range(len(cluster)):
        cluster[person] = person
        size[person] = 0
    for link in range(len(first)):
        one, other = _root(cluster, np.int64(first[link])), _root(cluster, np.int64(second[link]))
        cluster[max(one, other)] = min(one, other)
    for person in range(len(cluster)):
        cluster[person] = cluster[cluster[person]]  # lower members already point at their root
        size[cluster[person]] += 1
    largest = 0
    for person in range(len(cluster)):
        size[person] = size[cluster[person]]
        largest = max(largest, size[person])
    return largest

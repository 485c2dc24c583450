# %% [markdown]
# # 04 · From scratch
#
# scikit-learn's k-means is the work of many hands over many years. **Can about twenty lines of
# yours put every one of the 342 penguins in the same cluster as it does?**
#
# This lesson is a workshop. You build four small parts, watch them run, and put them in a case.
# Each part uses the ones before it, so if one defeats you, copy its solution into the cell and
# carry on. (If your copy has no solutions, ask your instructor.)
#
# **You will learn to**
#
# - write k-means in NumPy, for any number of points, columns and clusters;
# - handle the two things that break most home-made versions: empty clusters, and when to stop;
# - test an implementation against a trusted one.
#
# **Before you start:** broadcasting from [lesson 00](00_start_here.ipynb), and the algorithm from
# [lesson 03](03_lloyd_by_hand.ipynb). **Time:** about 45 minutes.

# %%
import numpy as np

from kmeans_teach import datasets
from kmeans_teach.course import check, drive, quiz, time_limit

X = datasets.penguins()[["flipper_length_mm", "bill_length_mm"]].to_numpy()
start = np.array([[178.0, 52], [185, 35], [192, 57]])

# %% [markdown]
# ## Part 1: every distance at once
#
# Everything rests on the distance table, with a row for each point and a column for each centre. In
# lesson 00 you made one for plain numbers, with `[:, None]`. The same trick works for points with
# several columns. Try it on four penguins and our three starting centres.
#
# > **Predict.** What shape will `differences` have?

# %%
four = X[:4]
differences = four[:, None] - start

print(four[:, None].shape, "-", start.shape, "gives", differences.shape)
print("penguin 0 minus centre 2:", differences[0, 2].round(1))

# %% [markdown]
# There are three axes now: which point, which centre, and which measurement.
#
#     points[:, None]    (n, 1, d)     stretched across the centres
#     centers               (k, d)     stretched across the points
#     differences        (n, k, d)
#
# So `differences[i, j]` is point `i` minus centre `j`. Square it, collapse the axis of the
# measurements, and you have the table. We leave out the square root: it takes time, and it never
# changes which centre is nearest.
#
# ### Exercise: the table


# %% tags=["exercise"]
def squared_distances(points, centers):
    """For points (n, d) and centers (k, d), the squared distance of each pair: shape (n, k)."""
    # BEGIN SOLUTION
    differences = points[:, None] - centers
    return (differences**2).sum(axis=2)
    # END SOLUTION


check("squared_distances", squared_distances)

# %% tags=["quiz"]
quiz("skip-the-root")

# %% [markdown]
# ## Part 2: assign
#
# ### Exercise: a label for each point
#
# With the table in hand, this is one line. A point's label is the position of the smallest number
# in its row.


# %% tags=["exercise"]
def assign(points, centers):
    """The number of the nearest centre to each point: shape (n,)."""
    # BEGIN SOLUTION
    return squared_distances(points, centers).argmin(axis=1)
    # END SOLUTION


check("assign", assign)

# %% [markdown]
# ## Part 3: update
#
# Each centre moves to the mean of its points. Here is the version that you will find in many
# tutorials. We try it on three points, with a start in which no point is nearest to the third
# centre.
#
# > **Predict.** What is the mean of no points?

# %%
import warnings

points = np.array([[5.0], [7], [12]])
labels = np.array([1, 1, 0])  # the nearest among centres at 17, 3 and -1

with warnings.catch_warnings(action="ignore"):  # NumPy does grumble, but it carries on
    centers = np.array([points[labels == j].mean(axis=0) for j in range(3)])
print(centers.ravel())

# %% [markdown]
# It is `nan`, "not a number". That may look like one lost centre, but see what it does to the next
# assign.

# %%
gaps = np.abs(points - centers.ravel())
print("labels:", gaps.argmin(axis=1))

# %% [markdown]
# Every distance to that centre is `nan` too, and `argmin` picks a `nan` ahead of any number. So
# *every* point joins the broken centre, which empties the other clusters in turn. One **empty
# cluster** has wrecked the run, and there was no error message.
#
# The simplest cure is to leave a centre where it is when it has no points. It may win some later.
# (Libraries go further, and move it to a point that is far from its own centre, so that it is not
# wasted.)
#
# ### Exercise: repair the update
#
# This is the tutorial version, with its bug. Make an empty cluster keep its old centre.


# %% tags=["exercise"]
def update(points, labels, centers):
    """New centres (k, d): the mean of each cluster, or its old centre if it is empty."""
    labels = np.array(labels)  # for a plain list, `labels == j` would be just False
    # BEGIN SOLUTION
    new_centers = []
    for j in range(len(centers)):
        members = points[labels == j]
        new_centers.append(members.mean(axis=0) if len(members) > 0 else centers[j])
    return np.array(new_centers)
    # STARTER
    # new_centers = []
    # for j in range(len(centers)):
    #     members = points[labels == j]
    #     new_centers.append(members.mean(axis=0))
    # return np.array(new_centers)
    # END SOLUTION


check("update", update)

# %% [markdown]
# ## Part 4: the loop, and when to leave it
#
# A popular way to stop is "when the centres have hardly moved", written `np.allclose(old, new)`. It
# sounds harmless. In lesson 03 the first update took the centres from 15 and 31 to 17 and 48.7, and
# the run was not over. Let's ask `allclose` about that same move, in three disguises.

# %%
old, new = np.array([15, 31]), np.array([17, 48.7])

print("as they are:       ", np.allclose(old, new))
print("in tiny units:     ", np.allclose(old * 1e-10, new * 1e-10))
print("with a large offset:", np.allclose(old + 1.7e9, new + 1.7e9))

# %% [markdown]
# Twice it says `True`, "they have not moved", and the run would stop after one round with the wrong
# answer. Neither disguise is far-fetched. Distances between atoms, in metres, are that small.
# Timestamps, in seconds, are that large.
#
# Labels have no units. So use the rule from the flow chart: **stop when the labels are the same as
# last time.** `np.array_equal(a, b)` tests that.
#
# ### Exercise: the loop
#
# Return the whole history of the run, so that we can watch it. That is a list with a pair
# `(centers, labels)` for each assign. The first pair holds the starting centres, and the last is
# the first pair whose labels repeat those before it. In outline:
#
# 1. Assign, and begin the list with that pair.
# 2. Update the centres, assign again, and add the new pair to the list.
# 3. If the new labels equal the old ones, return the list. If not, go back to 2.
#
# We proved that this ends, so `while True:` is safe.


# %% tags=["exercise"]
def run_lloyd(points, centers):
    """A list of (centers, labels) pairs, from the given centres until the labels repeat."""
    # BEGIN SOLUTION
    labels = assign(points, centers)
    history = [(centers, labels)]
    while True:
        centers = update(points, labels, centers)
        new_labels = assign(points, centers)
        history.append((centers, new_labels))
        if np.array_equal(new_labels, labels):
            return history
        labels = new_labels
    # END SOLUTION


check("run_lloyd", run_lloyd)

# %% [markdown]
# ## Take it for a drive
#
# This is the widget from lesson 03, with your code for an engine. The caption says who is driving:
# until your `run_lloyd` runs to an end, the course's code stands in. Run the cell again after any
# change.

# %% tags=["explorer"]
drive(run_lloyd, X, start, names=["flipper length (mm)", "bill length (mm)"])

# %% [markdown]
# Once yours is driving, break it on purpose. In `update`, change `mean` to `max`. Run that cell and
# this one again, and step through. What does the curve of $J$ do? A $J$ that goes *up* is the
# surest sign of a bug in k-means. Put things back afterwards.

# %% tags=["quiz"]
quiz("j-went-up")

# %% [markdown]
# ## Put it in a case
#
# scikit-learn's models, which it calls **estimators**, all have the same handles, so that any tool
# can work with any model. Three customs matter here:
#
# - `__init__` only stores the settings.
# - `fit` does the work, stores what it learned in attributes that end in `_`, and returns `self`.
#   That is what lets you write `KMeans(...).fit(X).labels_` in one line.
# - `predict` uses what was learned, and learns nothing new.
#
# ### Exercise: your own estimator
#
# If classes are new to you: `self` is the model itself, and `self.name = value` stores something on
# it for later. The last pair in a history is `history[-1]`.


# %% tags=["exercise"]
class MyKMeans:
    def __init__(self, init):
        self.init = init  # the starting centres, shape (k, d)

    def fit(self, points):
        """Set cluster_centers_, labels_ and inertia_ (that is J), and return self."""
        # BEGIN SOLUTION
        self.cluster_centers_, self.labels_ = run_lloyd(points, self.init)[-1]
        self.inertia_ = ((points - self.cluster_centers_[self.labels_]) ** 2).sum()
        return self
        # END SOLUTION

    def predict(self, points):
        """The number of the nearest fitted centre to each point."""
        # BEGIN SOLUTION
        return assign(points, self.cluster_centers_)
        # END SOLUTION


check("MyKMeans", MyKMeans)

# %% [markdown]
# ## The whole thing, on one screen
#
# For comparison, here is k-means written another way: in plain Python, with no NumPy at all. It is
# far slower than yours, but nothing is hidden. The comments name the parts that you have built.

# %%
from math import dist
from statistics import fmean


def plain_kmeans(points, start):
    centers, labels = list(start), None
    while True:
        before, labels = labels, []
        for point in points:  # assign
            distances = [dist(point, center) for center in centers]
            labels.append(distances.index(min(distances)))
        if labels == before:  # stop
            return centers, labels
        for j in range(len(centers)):  # update
            members = [points[i] for i in range(len(points)) if labels[i] == j]
            if members:  # an empty cluster keeps its centre
                columns = range(len(members[0]))
                centers[j] = [fmean(member[c] for member in members) for c in columns]


# %% [markdown]
# ## The moment of truth
#
# To compare two implementations, give them the same start. Otherwise they can differ through luck
# alone. scikit-learn also has a rule of its own for stopping a little early, and `tol=0` turns that
# off.

# %%
from sklearn.cluster import KMeans

reference = KMeans(n_clusters=3, init=start, tol=0).fit(X)


def compare(name, centers, labels):
    agree = (labels == reference.labels_).sum()
    gap = np.abs(centers - reference.cluster_centers_).max()
    print(f"{name}: {agree} of {len(X)} labels agree, and the centres differ by {gap:.9f} mm")


compare("plain Python", *plain_kmeans(X, start))

# %% [markdown]
# All 342 labels agree, and so do the centres, to nine decimal places. Now yours.

# %%
try:
    with time_limit():  # in case your loop never ends
        mine = MyKMeans(start).fit(X)
        compare("yours", mine.cluster_centers_, mine.labels_)
except NotImplementedError:
    print("Finish the exercises, then run this cell again.")

# %% [markdown]
# If that is not 342, run the exercises again from Part 1, and mend the first that fails.
#
# If it is 342, you have written k-means: not a toy version, but the same algorithm with the same
# answer. What a library adds is speed, care with awkward input, and one thing that we have dodged
# all along. We have always *handed* the algorithm its start. Choosing one is the next lesson.

# %% tags=["quiz"]
quiz("disagree-with-library")

# %% [markdown]
# ## Key points
#
# - k-means is four small parts: a distance table, assign, update and a loop.
# - `points[:, None] - centers` has shape $(n, k, d)$, and holds every difference.
# - The mean of an empty cluster is `nan`, which spreads. Decide what should happen instead.
# - Stop when the labels repeat. A tolerance on the centres can depend on the data's units and
#   offset.
# - To test k-means, check that $J$ never rises, and compare with a library from the same start.
#
# ## Further reading
#
# - The course's own k-means is in the folder `kmeans_teach/algorithm`. Begin with `lloyd.py`, and
#   see what was added to your loop to make it fast.
# - scikit-learn's [`KMeans`
#   reference](https://scikit-learn.org/stable/modules/generated/sklearn.cluster.KMeans.html) lists
#   its settings. You now know what most of them are for.

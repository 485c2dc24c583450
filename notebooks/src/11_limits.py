# %% [markdown]
# # 11 · Limits and alternatives
#
# With the columns well scaled, and the right $k$, k-means still puts some two dozen Adélie penguins
# in with the Chinstraps. More restarts do not help. **Is the data to blame, or the method?**
#
# **You will learn to**
#
# - name the shapes that k-means cannot find, and tell that from a bad start;
# - change what "distance" and "centre" mean;
# - explain Gaussian mixtures, hierarchical clustering, DBSCAN and spectral clustering in a sentence
#   each;
# - choose between them.
#
# **Before you start:** Voronoi cells from [lesson 02](02_objective.ipynb), and the ARI from [lesson
# 09](09_choosing_k.ipynb). **Time:** about 45 minutes.

# %%
import numpy as np
from sklearn import cluster
from sklearn.metrics import adjusted_rand_score
from sklearn.mixture import GaussianMixture

from kmeans_teach import KMeans, datasets, plots, widgets
from kmeans_teach.course import check, quiz

# %% [markdown]
# ## Three ways to fail
#
# Each of these generated data sets has two clusters that a child could point to.
#
# > **Predict.** Where will k-means draw its border in each?

# %%
shapes = datasets.awkward_shapes()

panels = plots.axes(panels=3, size=(8.4, 2.6))
for ax, (name, (points, _)) in zip(panels, shapes.items(), strict=True):
    plots.clusters(ax, points, size=3)
    ax.set(title=name, xticks=[], yticks=[])
plots.show(ax, "Two long parallel bars, a wide blob beside a tight one, and two interlocking arcs.")


# %%
def J_of(points, labels):
    return sum(points[labels == j].var(axis=0).sum() * np.sum(labels == j) for j in set(labels))


panels = plots.axes(panels=3, size=(8.4, 2.6))
for ax, (name, (points, truth)) in zip(panels, shapes.items(), strict=True):
    model = KMeans(2, random_state=0).fit(points)
    plots.clusters(ax, points, model.labels_, model.cluster_centers_, size=3)
    plots.voronoi(ax, model.cluster_centers_)
    ax.set(title=name, xticks=[], yticks=[])
    print(f"{name:8} J of k-means {model.inertia_:5.0f}, J of the truth {J_of(points, truth):5.0f}")
plots.show(
    ax, "A straight border cuts across both bars, through the wide blob, and through both arcs."
)

# %% [markdown]
# Wrong three times. But compare the values of $J$: each time, k-means has found something *lower*
# than the truth. The search worked. It is the objective that disagrees with your eyes, and no
# number of restarts will mend that.
#
# You can read the causes off lesson 02. A long cluster has large misses, so it pays to cut it. A
# border always lies halfway between two centres, however wide or narrow their clusters are. And a
# border is always straight.
#
# **k-means looks for round clusters of similar width.** Each method below gives up a part of that.

# %% tags=["quiz"]
quiz("lower-than-truth")

# %% [markdown]
# ## Keep the loop, change the distance
#
# Lloyd's two steps work for other ideas of "near", provided that the centre changes to suit.
#
# **Manhattan distance** adds up the differences in each column without squaring them, like a taxi
# on a grid of streets. The centre that makes it smallest is each column's *median*, and the method
# is called **k-medians**. Its attraction shows when there is an outlier:

# %%
weights = np.array([3500, 3700, 3800, 4000, 37500])
print(f"mean {weights.mean():.0f}, median {np.median(weights):.0f}")

# %% [markdown]
# The typo has dragged the mean far away from every real penguin, while the median has stayed among
# them.
#
# ### Exercise: one round of k-medians
#
# Give each point to the centre that is nearest by Manhattan distance. Then move each centre to the
# median of its points. No cluster will be empty.


# %% tags=["exercise"]
def k_medians_step(points, centers):
    """The new centres after one assign step and one update: shape (k, d)."""
    # BEGIN SOLUTION
    labels = np.abs(points[:, None] - centers).sum(axis=2).argmin(axis=1)
    return np.array([np.median(points[labels == j], axis=0) for j in range(len(centers))])
    # END SOLUTION


check("k_medians_step", k_medians_step)

# %% [markdown]
# Sometimes only the *direction* of a row matters. One shopper buys 1 loaf and 2 cheeses, and
# another buys ten times as much of each. They are far apart, but they have the same taste. **Cosine
# similarity** measures that: it is 1 for rows that point the same way, and 0 for rows at right
# angles.
#
# You need no new algorithm for it. Shrink every row to length 1, and ordinary distance then depends
# on the angle alone. (*Spherical* k-means goes one step further, and keeps the centres at length 1
# too.)
#
# ### Exercise: unit length
#
# A row's length is its distance from zero: `[3, 4]` has length 5. Divide each row by its own. No
# row is all zeros.


# %% tags=["exercise"]
def unit_rows(points):
    """The same directions, with every row of length 1."""
    # BEGIN SOLUTION
    return points / np.linalg.norm(points, axis=1)[:, None]
    # END SOLUTION


check("unit_rows", unit_rows)

# %% [markdown]
# ## Give each cluster a shape
#
# A **Gaussian mixture** describes a cluster by a centre, a size, and an *ellipse* that can stretch
# and tilt. It is fitted by a loop much like Lloyd's, except that a point belongs to each cluster
# with some probability. Let's put our opening question to it.

# %%
penguins = datasets.penguins()
X = penguins.drop(columns="species").to_numpy()
X = (X - X.mean(axis=0)) / X.std(axis=0)

models = {
    "k-means": KMeans(3, random_state=0),
    "mixture": GaussianMixture(3, n_init=5, random_state=0),
}
names = "bill length (standardised)", "bill depth (standardised)"
panels = plots.axes(*names, panels=2, size=(7.6, 3.4))
for ax, (name, model) in zip(panels, models.items(), strict=True):
    labels = model.fit_predict(X)
    usual = penguins.species.groupby(labels).transform(lambda kinds: kinds.mode()[0])
    wrong = (usual != penguins.species).to_numpy()
    plots.clusters(ax, X[:, 1:3], np.unique(usual, return_inverse=True)[1], ringed=wrong, size=3)
    ax.set_title(name)
    print(
        f"{name}: ARI {adjusted_rand_score(penguins.species, labels):.2f}, {wrong.sum()} misplaced"
    )
plots.show(
    ax, "Misplaced penguins are ringed: a crowd of them for k-means, and a few for the mixture."
)

# %% [markdown]
# So the answer was in those four columns, and k-means could not see it. Each species is a tilted
# ellipse, running from small birds to large ones, and k-means had cut the large Adélies off. The
# mixture misplaces only 5 birds. Its price is many more numbers to estimate, which takes more rows,
# especially when there are many columns.
#
# ## Build a family tree
#
# **Hierarchical clustering** starts with every point as its own cluster, and joins the two closest
# clusters again and again until one is left. The record of the joins is a **dendrogram**. Here is
# one for every twelfth penguin.

# %%
from scipy.cluster.hierarchy import dendrogram, linkage

ax = plots.axes(ylabel="height of the join", size=(7.6, 3.2))
tree = linkage(X[::12], method="ward")
dendrogram(
    tree,
    labels=list(penguins.species[::12]),
    leaf_rotation=90,
    ax=ax,
    link_color_func=lambda _: "grey",
)
ax.axhline(tree[-3:-1, 2].mean(), color=plots.color(1), linestyle="--")
plots.show(
    ax, "A tree of penguins. The Gentoos form one branch, which joins the rest only at the top."
)

# %% [markdown]
# Read it from the bottom. Similar birds join low down, and the Gentoos join the rest only at the
# very top. Cut across at any height and you have a clustering: the dashed line crosses three
# branches. One tree shows all the layers that we had to hunt for in lesson 09.
#
# "Closest clusters" needs a definition, called the **linkage**. *Ward's* linkage, used here, makes
# the join that raises $J$ least, so it shares k-means' taste for round clusters. *Single* linkage
# measures between the two nearest members, so it can follow any shape, but a few stray points can
# bridge two clusters.
#
# ## Follow the crowd
#
# **DBSCAN** has no centres and no $k$. You give it a radius, `eps`. A point with at least
# `min_samples` points within that radius, counting itself, is a **core point**. Core points within
# reach of each other form one cluster, along with any other points that they reach. Whatever is
# left over is **noise**, with the label −1.
#
# ### Exercise: core points
#
# "Within" includes a distance of exactly `eps`.


# %% tags=["exercise"]
def is_core(points, eps, min_samples):
    """A mask that is True for each core point."""
    # BEGIN SOLUTION
    distances = np.linalg.norm(points[:, None] - points, axis=2)
    return (distances <= eps).sum(axis=1) >= min_samples
    # END SOLUTION


check("is_core", is_core)

# %% [markdown]
# You have traded choosing $k$ for choosing `eps`. For each shape, find a radius that gives the two
# *true* groups. Two clusters are not enough: watch the ARI. Would you have found it without seeing
# the picture?

# %% tags=["explorer"]
ax = plots.axes("x", "y", size=(5.8, 3.3))
plots.frame(ax, np.vstack([points for points, _ in shapes.values()]))


def draw(points, labels):
    plots.clusters(ax, points[labels < 0], size=2.5)
    plots.clusters(ax, points[labels >= 0], labels[labels >= 0], size=4)
    return f"Clusters: {labels.max() + 1}. Noise, in grey: {np.sum(labels < 0)}."


def show_dbscan(shape, eps):
    points, truth = shapes[shape]
    labels = cluster.DBSCAN(eps, min_samples=5).fit_predict(points)
    return (
        f"{draw(points, labels)} ARI with the true pair: {adjusted_rand_score(truth, labels):.2f}."
    )


alt = "The two arcs, broken by a small radius into many little clusters and some noise."
radii = [0.2, 0.3, 0.4, 0.6, 0.8, 1, 1.05, 1.2, 1.5, 2, 3]
widgets.explore(ax, show_dbscan, alt, shape=(list(shapes), "curved"), eps=(radii, 0.3))

# %% [markdown]
# With too small a radius the clusters crumble, and with too large a one they fuse. The unequal pair
# needs a radius that is large enough for its sparse cluster, and even then a few outer points can
# form a small cluster of their own. Here only 1.05 gives just the pair. At 1.5 the pair has fused,
# and the second cluster is one of those small ones. **HDBSCAN** tries all radii at once, and keeps
# the clusters that last longest as the radius changes.
#
# One more idea. **Spectral clustering** links each point to its nearest neighbours, and uses that
# network to give the points new coordinates, in which well-linked points are close together. Then
# it runs k-means on those.

# %% tags=["quiz"]
quiz("dbscan-noise")

# %% [markdown]
# ## The tournament
#
# > **Predict.** Will any one method win on all four data sets?

# %%
import warnings

import pandas as pd

warnings.filterwarnings("ignore", "Graph is not fully connected")  # separate groups: good news


def contestants(k):
    return {
        "k-means": KMeans(k, random_state=0),
        "mixture": GaussianMixture(k, n_init=10, init_params="random_from_data", random_state=0),
        "Ward": cluster.AgglomerativeClustering(k),
        "single linkage": cluster.AgglomerativeClustering(k, linkage="single"),
        "HDBSCAN": cluster.HDBSCAN(min_cluster_size=15, copy=True),
        "spectral": cluster.SpectralClustering(k, affinity="nearest_neighbors", random_state=0),
    }


scores = {}
for name, (points, truth) in (shapes | {"penguins": (X, penguins.species)}).items():
    models = contestants(len(set(truth)))
    scores[name] = {m: adjusted_rand_score(truth, models[m].fit_predict(points)) for m in models}
pd.DataFrame(scores).round(1).abs()

# %% [markdown]
# Each entry is an ARI. The mixture is at home with ellipses and lost on the arcs. (By default it
# starts from k-means' answer, and on the bars it stays stuck there, so we started it from random
# rows.) The methods that follow neighbours trace any shape, as long as there is empty space round
# it: where the Adélies touch the Chinstraps, single linkage and HDBSCAN run them together. They
# also dislike a sparse fringe: on the unequal blobs, single linkage spends a cluster on a stray,
# and HDBSCAN calls the fringe noise. Spectral clustering does well throughout, on these small sets
# and given the right $k$.
#
# So why use k-means at all? Because it is quick on millions of rows, it gives you a centre that you
# can describe, and it can label tomorrow's data in an instant. And when there are no gaps to find,
# and you just need to divide a crowd into compact groups, it is doing exactly the right job.
#
# | When you have | Try |
# |---|---|
# | many rows, roundish clusters, or a crowd to divide | k-means |
# | wild values | k-medians |
# | rows whose direction matters more than their size | unit length, then k-means |
# | stretched or unequal clusters, or a need for probabilities | a Gaussian mixture |
# | up to some thousands of rows, and groups within groups | hierarchical clustering |
# | odd shapes with space between them, noise, and no idea of $k$ | HDBSCAN, or DBSCAN |
# | odd shapes, a known $k$, and not too many rows | spectral clustering |

# %% tags=["quiz"]
quiz("which-method")

# %% [markdown]
# ## Key points
#
# - k-means fails on long, unequal and curved clusters because of its objective. Restarts cannot
#   help.
# - Medians resist outliers, and unit length turns distance into a comparison of directions.
# - Mixtures learn each cluster's shape. Hierarchies show every $k$ at once. DBSCAN and HDBSCAN
#   follow any shape, and can leave points out.
# - Every method has its own idea of a cluster. Choose the one whose idea is yours.
#
# ## Further reading
#
# - scikit-learn's [clustering guide](https://scikit-learn.org/stable/modules/clustering.html) opens
#   with a larger tournament, in pictures.

# %% [markdown]
# # 07 · Silhouette
#
# k-means gives every penguin a label, and never says how sure it is. But some birds sit in the
# heart of their cluster, and others are only just on one side of a border. **Which labels should we
# doubt?**
#
# The silhouette answers that for each point. Averaged, it also gives us another way to choose $k$.
#
# **You will learn to**
#
# - work out a point's silhouette, by hand and in code;
# - read a silhouette plot;
# - choose $k$ by the mean silhouette, and say when that goes wrong.
#
# **Before you start:** distances from [lesson 01](01_what_is_clustering.ipynb), and standardising
# from [lesson 06](06_elbow.ipynb). **Time:** about 45 minutes.

# %%
import numpy as np

from kmeans_teach import KMeans, datasets, plots, silhouette_samples, silhouette_score, widgets
from kmeans_teach.course import check, quiz

# %% [markdown]
# ## Would you be happier next door?
#
# Start with seven points on a line, in three clusters.

# %%
x = np.array([[0], [2], [4], [7], [9], [16], [18]])
x_labels = np.array([0, 0, 0, 1, 1, 2, 2])

ax = plots.axes("x", size=(6.4, 1.3))
plots.number_line(ax, x, x_labels, ringed=[2])
ax.set_xticks(x.ravel())
plots.show(ax, "Three clusters on a line. The point at 4, on the edge of the first, is ringed.")

# %% [markdown]
# Put two questions to the ringed point, at 4.
#
# **How far are you from your own people?** The others in its cluster are at 0 and 2, which are 4
# and 2 away. The mean of those distances is $a = 3$.
#
# **How far are you from the best alternative?** The middle cluster's points are 3 and 5 away, a
# mean of 4. The last cluster's are much farther. The nearer of the two is the point's
# **neighbouring cluster**, and its mean distance is $b = 4$.
#
# The **silhouette** is the difference, divided by the larger of the two so that the units cancel:
#
# $$s = \frac{b - a}{\max(a, b)} = \frac{4 - 3}{4} = 0.25$$
#
# | $s$ | Means | The point is |
# |---|---|---|
# | near 1 | $a$ is tiny beside $b$ | at home |
# | near 0 | $a$ and $b$ are alike | on the border |
# | below 0 | $b$ is less than $a$ | closer, on average, to the neighbours |
#
# Notice what is missing: there are no centres here, and no squares. The silhouette needs only
# distances and labels, so it can judge any method's clusters.
#
# ### Exercise: one by hand
#
# Work out the silhouette of the point at 7. Type it as a division, such as `2 / 7`, or to two
# decimal places.

# %% tags=["exercise"]
# BEGIN SOLUTION
a = 2  # to 9
b = (7 + 5 + 3) / 3  # to 0, 2 and 4, which are nearer than 16 and 18
s_of_7 = (b - a) / max(a, b)
# STARTER
# s_of_7 = ...
# END SOLUTION
check("silhouette_by_hand", s_of_7)

# %% [markdown]
# ## Ask a penguin
#
# Now for real birds. We take flipper and bill length, so that we can draw them, standardise both,
# and ask for three clusters.

# %%
penguins = datasets.penguins()
lengths = penguins[["flipper_length_mm", "bill_length_mm"]].to_numpy()
X = (lengths - lengths.mean(axis=0)) / lengths.std(axis=0)
labels = KMeans(3, random_state=0).fit_predict(X)

# %% [markdown]
# Click on any penguin, or drag the ring about. Lines run to its own cluster and to its neighbouring
# cluster: $a$ and $b$ are their mean lengths.
#
# > **Predict.** Where is the highest silhouette: in the middle of a cluster, or somewhere else? And
# > can you find a negative one?

# %% tags=["explorer"]
ax = plots.axes("flipper length (standardised)", "bill length (standardised)", size=(5.4, 4.6))
plots.clusters(ax, X, labels)


def show_point(pointer):
    i = np.linalg.norm(X - pointer, axis=1).argmin()
    distances = np.linalg.norm(X - X[i], axis=1)
    others = np.arange(len(X)) != i
    means = {j: distances[others & (labels == j)].mean() for j in range(3)}
    a = means.pop(labels[i])
    neighbour = min(means, key=means.get)
    b = means[neighbour]
    asked = (labels == labels[i]) | (labels == neighbour)
    plots.spokes(ax, X[asked], labels[asked], [X[i]] * 3)
    return f"Penguin {i}: a = {a:.2f}, b = {b:.2f}, so s = {(b - a) / max(a, b):.2f}."


alt = "Three clusters of penguins. Lines fan out from one bird to two of the clusters."
widgets.explore(ax, show_point, alt, pointer=widgets.Handles([X[20]], "pointer"))

# %% [markdown]
# The highest scores are a little to the *far* side of a cluster's middle, where $a$ is still small
# and the neighbours are farther off. Along the borders the score sinks to about zero. A negative
# score is hard to find, because k-means has already given each point its nearest centre.
#
# ## Write it
#
# Three small functions will do. In each, `i` is the row number of the point in question.
# `np.linalg.norm(points - points[i], axis=1)` is NumPy's short way to square, add up and take the
# root along each row, so it gives the distance from point `i` to every point.
#
# ### Exercise: find the bug in $a$
#
# This version looks right, and it makes every cluster seem tighter than it is. Assume that the
# point has company in its cluster.


# %% tags=["exercise"]
def own_distance(points, labels, i):
    """a: the mean distance from point i to the other points of its cluster."""
    distances = np.linalg.norm(points - points[i], axis=1)
    own = distances[labels == labels[i]]
    # BEGIN SOLUTION
    return own.sum() / (len(own) - 1)  # its distance to itself is 0, and must not be counted
    # STARTER
    # return own.mean()
    # END SOLUTION


check("own_distance", own_distance)

# %% [markdown]
# ### Exercise: $b$
#
# Find the mean distance to each *other* cluster, and keep the smallest. `np.unique(labels)` lists
# the clusters.


# %% tags=["exercise"]
def neighbour_distance(points, labels, i):
    """b: the mean distance from point i to the points of its neighbouring cluster."""
    # BEGIN SOLUTION
    distances = np.linalg.norm(points - points[i], axis=1)
    return min(distances[labels == j].mean() for j in np.unique(labels) if j != labels[i])
    # END SOLUTION


check("neighbour_distance", neighbour_distance)

# %% [markdown]
# There is one corner left. A **singleton**, a point alone in its cluster, has nobody to measure $a$
# to. If we called its $a$ zero, it would get a perfect 1, and the best clustering would once again
# be a private cluster for everyone. So a singleton scores **0**, by convention: no evidence either
# way.
#
# ### Exercise: the silhouette
#
# Put your two functions together, and mind the singletons.


# %% tags=["exercise"]
def silhouette(points, labels, i):
    """s for point i."""
    # BEGIN SOLUTION
    if np.sum(labels == labels[i]) == 1:
        return 0
    a, b = own_distance(points, labels, i), neighbour_distance(points, labels, i)
    return (b - a) / max(a, b)
    # END SOLUTION


check("silhouette", silhouette)

# %% tags=["quiz"]
quiz("silhouette-zero")

# %% [markdown]
# ## Does the doubt mean anything?
#
# `silhouette_samples` scores every point at once. scikit-learn has a function of the same name,
# which gives the same numbers.

# %%
from sklearn import metrics

s = silhouette_samples(X, labels)
print("the same as scikit-learn's:", np.allclose(s, metrics.silhouette_samples(X, labels)))
print(f"from {s.min():.2f} to {s.max():.2f}, with a mean of {s.mean():.2f}")

# %% [markdown]
# For once we can test a doubt, because we know the species. Call a penguin *misplaced* if most of
# its cluster belongs to another species. The silhouette has never seen the species. Does it suspect
# the right birds? (`~` swaps a mask's true and false.)

# %%
usual_species = penguins.species.groupby(labels).transform(lambda names: names.mode()[0])
misplaced = (penguins.species != usual_species).to_numpy()
doubtful = s < 0.25

for name, birds in [("doubtful (s < 0.25)", doubtful), ("all the others", ~doubtful)]:
    wrong = misplaced[birds]
    print(f"{name:20} {wrong.sum():2} misplaced of {len(wrong):3} ({wrong.mean():.0%})")

# %%
ax = plots.axes("flipper length (standardised)", "bill length (standardised)", size=(5.0, 4.2))
plots.clusters(ax, X, labels, ringed=doubtful)
plots.show(ax, "The three clusters. The doubtful penguins, ringed, lie mostly along the borders.")

# %% [markdown]
# Partly. Of the doubtful birds 17% are misplaced, against 3% of the others, so a low score is a
# useful tip. But it catches only 4 of the misplaced birds, and misses 11. The silhouette knows
# which points are near a border. It cannot know about an Adélie that is built just like a
# Chinstrap.
#
# ## Everyone at once
#
# A **silhouette plot** gives each point a thin horizontal bar as long as its score, and sorts the
# bars within each cluster. A good cluster makes a blunt block that reaches far to the right. A poor
# one tapers like a knife. The thickness shows the cluster's size, and the dashed line is the mean
# of all the scores.

# %% tags=["explorer"]
left, right = plots.axes(panels=2, size=(8.0, 3.7))
plots.frame(left, X)
left.set(xlabel="flipper length (standardised)", ylabel="bill length (standardised)")
plots.silhouette_frame(right)


def show_plot(k):
    model = KMeans(k, random_state=0).fit(X)
    scores = silhouette_samples(X, model.labels_)
    plots.clusters(left, X, model.labels_, size=3.5)
    plots.silhouettes(right, scores, model.labels_)
    return (
        f"k = {k}: the mean is {scores.mean():.2f}, and {np.mean(scores < 0.25):.0%} are doubtful."
    )


alt = "The clustered penguins beside their silhouette plot, with one block of bars per cluster."
widgets.explore(left, show_plot, alt, k=(range(2, 9), 3))

# %% [markdown]
# At $k = 3$ the small cluster in the middle is the weakest, as you might expect of one with a
# neighbour on each side. Now slide to 5. Each of the big crowds has been cut in two, so that many
# birds have a neighbouring cluster right beside them, and the blocks shorten.
#
# That is what $J$ could not do. **Cutting a real cluster in two always improves $J$, but it usually
# harms the silhouette.** So the mean, called the **silhouette score**, has a peak, and we can
# choose the $k$ at the top.


# %%
def scores_of(points, ks):
    return [silhouette_score(points, KMeans(k, random_state=0).fit_predict(points)) for k in ks]


ks = np.arange(2, 9)
for k, score in zip(ks, scores_of(X, ks), strict=True):
    print(f"k = {k}   {score:.2f}  {'█' * round(40 * score)}")

# %% [markdown]
# It prefers 2 to the 3 that we were hoping for, with 4 close behind. A lead of 0.54 to 0.52 is no
# reason to throw the runners-up away. Look at them all.

# %% tags=["quiz"]
quiz("silhouette-plot")

# %% [markdown]
# ## Two blind spots
#
# > **Predict.** On the left below are four blobs, in two close pairs. On the right is pure noise.
# > Which $k$ will the silhouette choose for each? (`datasets.known_k` generates such test cases,
# > and returns the points and their true $k$.)

# %%
cases = {name: datasets.known_k(name, 0)[0] for name in ("two close pairs", "noise, 2 columns")}

panels = plots.axes("x", "y", panels=2, size=(8.0, 2.7), width_ratios=[2.4, 1])
for ax, points in zip(panels, cases.values(), strict=True):
    plots.clusters(ax, points, size=3)
plots.show(ax, "Two pairs of blobs with a wide space between the pairs, and a square of noise.")

# %%
ax = plots.axes("k", "silhouette score", size=(6.4, 3.0))
for look, (name, points) in enumerate(cases.items()):
    scores = scores_of(points, ks)
    plots.curve(ax, ks, scores, pick=ks[np.argmax(scores)], name=name, look=look)
    print(f"{name}: k = {ks[np.argmax(scores)]}, with a score of {max(scores):.2f}")
ax.set_ylim(0, 1)
plots.legend(ax)
plots.show(ax, "The pairs score highest with two clusters. Noise scores much the same for every k.")

# %% [markdown]
# **It loves the widest gap.** With $k = 2$, every point's neighbouring cluster is far away, and $b$
# is huge. Separate the partners, correctly, and $b$ collapses. When groups come within larger
# groups, the silhouette tends to report the larger ones. Remember that when it says 2 for the
# penguins.
#
# **It can never say "no clusters".** With $k = 1$ there is no neighbouring cluster, so there is no
# $b$ and no score. Some other $k$ must win. Nor does noise score zero, as you might hope. In two
# columns it scores 0.40 here (in more columns, less), since most points of any compact patch are
# nearer to that patch than to the next. Our penguins' 0.54 suddenly looks less grand.
#
# Is it *enough* better than noise? That is the right question, and the next lesson is built on it.

# %% tags=["quiz"]
quiz("silhouette-noise")

# %% [markdown]
# ## Key points
#
# - $a$ is a point's mean distance to the rest of its cluster, $b$ its mean distance to the
#   neighbouring cluster, and $s = (b - a) / \max(a, b)$. A singleton scores 0.
# - Low scores mark the labels to doubt. A silhouette plot shows which clusters they are in.
# - The mean silhouette punishes needless splits, so its peak suggests a $k$.
# - It favours the coarsest split, gives noise a fair score, and cannot consider $k = 1$.
# - It measures every pair of points, so ten times the rows take a hundred times as long. On large
#   data, score a sample.
#
# ## Further reading
#
# - The silhouette is from Peter Rousseeuw's *Silhouettes: a graphical aid to the interpretation and
#   validation of cluster analysis* (1987).
# - scikit-learn has a [gallery of silhouette
#   plots](https://scikit-learn.org/stable/auto_examples/cluster/plot_kmeans_silhouette_analysis.html)
#   for one data set and five values of $k$.

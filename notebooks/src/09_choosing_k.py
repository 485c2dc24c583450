# %% [markdown]
# # 09 · Choosing k in practice
#
# You now have four rules for choosing $k$. On the penguins, they give three different answers. Your
# report is due tomorrow. **Which number do you put in it, and how do you defend it?**
#
# **You will learn to**
#
# - say where each rule fails, from a test on data whose $k$ is known;
# - use `choose_k`, and explain its recommendation;
# - measure how well two clusterings agree;
# - test whether clusters survive a different sample, and a different $k$.
#
# **Before you start:** the [elbow](06_elbow.ipynb), the [silhouette](07_silhouette.ipynb) and the
# [gap](08_gap_statistic.ipynb). **Time:** about 45 minutes.

# %%
from itertools import combinations

import numpy as np
import pandas as pd
from IPython.display import display

from kmeans_teach import KMeans, choose_k, datasets, plots, stability, widgets
from kmeans_teach.course import check, quiz

# %% [markdown]
# `choose_k` tries each $k$ from 1 to 10 and applies all four rules. We give it the four
# standardised measurements.

# %%
penguins = datasets.penguins(raw=True).dropna(subset="body_mass_g")
measurements = penguins[["flipper_length_mm", "bill_length_mm", "bill_depth_mm", "body_mass_g"]]
X = measurements.to_numpy()
X = (X - X.mean(axis=0)) / X.std(axis=0)

choice = choose_k(X, random_state=0)
choice.picks

# %%
choice.plot()

# %% [markdown]
# Two, three or five. In lesson 08 the gap said 3, but there it saw only two of these four columns.
# (The dotted line is `choose_k`'s own recommendation, which we shall come to.) Before we take a
# vote, we should find out how reliable the voters are.
#
# ## An exam for the rules
#
# We can only mark an answer where we know the truth, so we generate the data: eleven families of
# shapes, and three data sets from each. The next cell takes several seconds. Read its table rather
# than its code.
#
# > **Predict.** These are easy cases: either well-separated clusters, or none at all. What share
# > will the best rule get right?

# %%
exam = {}
for family in datasets.FAMILIES:
    for seed in range(3):
        points, true_k = datasets.known_k(family, seed)
        result = choose_k(points, n_refs=10, random_state=seed)
        exam[family, seed] = {"true": true_k, **result.picks, "recommended": result.k}

answers = pd.DataFrame(exam).T
right = answers.drop(columns="true").eq(answers["true"], axis=0)
right.groupby(level=0, sort=False).sum()

# %%
for rule, share in right.mean().items():
    print(f"{rule:15} {share:4.0%}")

# %% [markdown]
# Each number in the table counts right answers out of three. Leave the last column aside for now.
# Even the best of the four textbook rules gets about one in three wrong. More useful than the
# totals is the pattern, for each rule has its own blind spots:
#
# - Only the gap can recognise the first three families, which have no clusters.
# - The **elbow** copes with a few clusters, and never with many.
# - The **variance ratio** likes round clusters, so it chops up long ones.
# - The **silhouette** merges close pairs.
# - The **gap's** rule stops too soon when clusters are lined up or paired.
#
# See each failure for yourself. (Data with more than two columns is shown from the side on which it
# is widest, so one blob may hide behind another.)

# %% tags=["explorer"]
from sklearn.decomposition import PCA

ax = plots.axes(size=(5.6, 3.9))
plots.frame(ax, [[-1.05, -0.85], [1.05, 0.85]])
ax.set(xticks=[], yticks=[])


def show_answer(family, rule):
    points, true_k = datasets.known_k(family, 0)
    k = exam[family, 0][rule]
    view = PCA(2).fit_transform(points) if points.shape[1] > 2 else points - points.mean(axis=0)
    view /= np.abs(view / [1, 0.8]).max()
    plots.clusters(ax, view, KMeans(k, random_state=0).fit_predict(points), size=3.5)
    return (
        f"{family}, in {points.shape[1]} columns. True k: {true_k}. {rule.replace('_', ' ')}: {k}."
    )


alt = "Six blobs in a row, coloured by the smaller number of clusters that the elbow chooses."
widgets.explore(
    ax, show_answer, alt, family=(list(datasets.FAMILIES), "six in a row"), rule=list(right)
)

# %% [markdown]
# A vote would not save us: on the families with no clusters, three rules out of four always claim
# to have found some.
#
# ## Look for valleys
#
# What do your eyes do that the rules do not? They look for *emptiness*. Two clusters are separate
# if the data thins out between them. If it does not, they are slices of one crowd.
#
# To check a pair of clusters, draw the line between their centres, and see where along it each of
# their points falls. Here are two pairs from the penguins' $k = 3$ clustering.

# %%
model = KMeans(3, random_state=0).fit(X)

panels = plots.axes("place on the line between the centres", "penguins", panels=2, size=(8.0, 2.8))
for ax, (i, j) in zip(panels, [(1, 2), (0, 1)], strict=True):
    start, end = model.cluster_centers_[[i, j]]
    places = (X - start) @ (end - start) / np.sum((end - start) ** 2)  # 0 at start, 1 at end
    pair = [places[model.labels_ == i], places[model.labels_ == j]]
    ax.hist(pair, np.arange(-5, 12, 2) / 6, stacked=True, color=[plots.color(i), plots.color(j)])
    ax.axvspan(1 / 6, 5 / 6, color="grey", alpha=0.2, zorder=0)  # the middle
    ax.set_xticks([0, 1], [f"centre {i}", f"centre {j}"])
plots.show(
    ax, "Two histograms. In one the shaded middle is a deep valley, and in the other it is not."
)

# %% [markdown]
# There is a **valley** if a bar in the shaded middle is lower than the bars at both centres. On the
# left there is. On the right there is not: the middle is more crowded than centre 1.
#
# That is the idea behind the exam's last column, which is `choose_k`'s recommendation:
#
# 1. Each of the four rules nominates a $k$.
# 2. A $k$ passes if every two clusters that lie side by side have a valley between them, and the
#    valleys are too deep to be chance.
# 3. `choose_k` recommends the largest $k$ that passes, or 1 if it finds no valleys.
#
# > **Predict.** For the penguins, the rules nominated 2, 3 and 5. Look at the histograms again. Can
# > 3 pass?

# %%
choice

# %% [markdown]
# It cannot, because of the pair on the right. Five fails in the same way, and that leaves two. This
# does not make 3 and 5 useless. It says that some of their clusters touch.
#
# When the valleys are shallow, or a few are missing, the result says that it is **borderline**. And
# very deep valleys can win even for a $k$ that no rule nominated.
#
# The recommendation has a perfect score above, but it was designed with those families in view, and
# it does less well on other people's data. It looks only along straight lines between centres. So
# groups that overlap can count as one, and a ring can count as several. And it cannot see more
# clusters than the largest $k$ that you try. Treat it as a careful opinion.

# %% tags=["quiz"]
quiz("rules-vote")

# %% [markdown]
# ## Do two clusterings agree?
#
# There is another kind of evidence: real clusters should turn up again in another sample. To test
# that, we need to measure how alike two clusterings are. We cannot just compare labels, because the
# numbers are arbitrary: `[0, 0, 1]` and `[1, 1, 0]` are the same clustering.
#
# So ask about *pairs* of points. Each clustering puts a pair either together or apart, whatever its
# numbering. The **Rand index** is the share of pairs on which the two clusterings agree.
#
# ### Exercise: the Rand index
#
# `combinations(range(n), 2)` gives each pair `(i, j)` of row numbers once.


# %% tags=["exercise"]
def rand_index(first_labels, second_labels):
    """The share of pairs that both clusterings put together, or both put apart."""
    # BEGIN SOLUTION
    agreements = [
        (first_labels[i] == first_labels[j]) == (second_labels[i] == second_labels[j])
        for i, j in combinations(range(len(first_labels)), 2)
    ]
    return np.mean(agreements)
    # END SOLUTION


check("rand_index", rand_index)

# %% [markdown]
# > **Predict.** Deal the penguins into ten clusters at random, twice. What is the Rand index
# > between the two deals?

# %%
from sklearn.metrics import adjusted_rand_score, rand_score

rng = np.random.default_rng(0)
one_deal, another = rng.integers(10, size=(2, len(X)))
print(f"Rand index {rand_score(one_deal, another):.2f}")
print(f"adjusted   {adjusted_rand_score(one_deal, another):.2f}")

# %% [markdown]
# 0.82, for pure chance! With ten clusters nearly every pair is apart in both deals, and that counts
# as agreement. Once again we need a control. The **adjusted Rand index**, or **ARI**, rescales the
# score so that chance gets 0 and perfect agreement still gets 1. It is the usual way to compare
# clusterings, and we shall use it for the rest of the course.
#
# ### Exercise: adjust it
#
# Say that the Rand index is `rand`, and that shuffled labels would score `chance` on average. What
# share of the way from `chance` to a perfect 1 have we come?


# %% tags=["exercise"]
def adjusted(rand, chance):
    """The Rand index, rescaled so that chance scores 0 and perfect agreement 1."""
    # BEGIN SOLUTION
    return (rand - chance) / (1 - chance)
    # END SOLUTION


check("adjusted", adjusted)

# %% [markdown]
# ## Would other penguins give the same clusters?
#
# We cannot go back to Antarctica, but we can fake a second expedition. Draw as many rows as we have
# from our own table *with replacement*, so that some birds come twice and some not at all. This is
# a **resample**. Cluster it, let its centres label all the original birds, and compare those labels
# with the ones we had.
#
# ### Exercise: one more expedition
#
# `rows` holds the row numbers of a resample. Use `KMeans(k, random_state=0)` for both fits, and
# remember that a fitted model can `predict` labels for any points.


# %% tags=["exercise"]
def resample_agreement(points, k, rows):
    """The ARI, over all the points, between their own clusters and those from points[rows]."""
    # BEGIN SOLUTION
    original = KMeans(k, random_state=0).fit(points)
    again = KMeans(k, random_state=0).fit(points[rows])
    return adjusted_rand_score(original.labels_, again.predict(points))
    # END SOLUTION


check("resample_agreement", resample_agreement)

# %% [markdown]
# `stability` does that many times for each $k$. As a control, we also try one stretched blob, which
# has no clusters.

# %%
blob, _ = datasets.known_k("one stretched blob", 0)

ax = plots.axes("k", "mean ARI with a resample", size=(6.6, 3.0))
for look, (name, points) in enumerate({"penguins": X, "one blob": blob}.items()):
    table = stability(points, range(2, 8), n_resamples=50, random_state=0)
    plots.curve(ax, table.index, table["mean"], name=name, look=look)
    print(f"{name:9}", *(f"k={k}: {ari:.2f} " for k, ari in table["mean"].items()))
ax.set_ylim(0, 1.05)
plots.legend(ax)
plots.show(ax, "The penguins are stable for two, three and five clusters, and less so for four.")

# %% [markdown]
# The rules nominated 2, 3 and 5, and all three pass this test. Four does worse. There is more than
# one good way to make four clusters, and the luck of the sample decides between them.
#
# But look at the blob at $k = 2$. A long shape is usually cut in much the same place, across its
# middle, so the cut is stable although it means nothing. **Instability counts against a $k$.
# Stability alone does not prove one.**

# %% tags=["quiz"]
quiz("stable-means")

# %% [markdown]
# ## What changes when $k$ does?
#
# We still have three candidates, so see how much the choice matters. A **cross-table** counts the
# birds that have each combination of two labels.

# %%
labels = {
    k: pd.Series(KMeans(k, random_state=0).fit_predict(X), name=f"k = {k}") for k in (2, 3, 5)
}
pd.crosstab(labels[2], labels[5])

# %% [markdown]
# Each column has a single entry that is not zero. The five clusters do not contradict the two: they
# subdivide them. Whatever we say about the two big groups will stay true if someone else prefers
# five.
#
# That is as far as the measurements can take us. Now we do what you should always do, and ask
# someone who knows the subject. The field team recorded each bird's species and sex.

# %%
kinds = (penguins.species + " " + penguins.sex.fillna("(sex unknown)")).to_numpy()
for k in labels:
    display(pd.crosstab(kinds, labels[k]).rename_axis(index=None, columns=f"k = {k}"))

# %% [markdown]
# Take the tables in turn.
#
# - **Two** clusters are the Gentoos and everyone else. That is the one wide valley.
# - **Three** are, roughly, the species. Only roughly, because the border cuts through the Adélie
#   males. That is the crowd that we saw in the middle of the second histogram.
# - **Five** are, roughly, the Chinstraps, and the females and males of the other two species.
#
# So the rules were not arguing over one truth. Each had found a real layer of it. A report about
# species should say 3, and one about body size might say 5. **The data narrows the choice, and your
# purpose makes it.** Sometimes purpose does all the work: a firm that can afford to make four sizes
# of glove needs $k = 4$, valleys or no valleys. It just should not announce that it has discovered
# four kinds of hand.

# %% tags=["quiz"]
quiz("report-k")

# %% [markdown]
# ## Key points
#
# - Every rule for $k$ fails on some easy data. When they disagree, look at the curves, and at the
#   clusters.
# - `choose_k` reports each rule, and recommends the largest nominated $k$ with valleys between its
#   clusters.
# - The ARI compares two clusterings: 1 is the same, and about 0 is chance.
# - Distrust a $k$ whose clusters change with the sample. Check whether your conclusions hold for
#   the other plausible values.
# - Data can have real structure at several values of $k$. Choose for your purpose, and say that you
#   chose.
#
# ## Further reading
#
# - Ulrike von Luxburg, [*Clustering Stability: An
#   Overview*](https://nowpublishers.com/article/Download/MAL-008), surveys what stability can and
#   cannot tell you.
# - scikit-learn's guide to [judging a
#   clustering](https://scikit-learn.org/stable/modules/clustering.html#clustering-performance-evaluation)
#   defines the ARI and its rivals.

# %% [markdown]
# # 03 · Lloyd's algorithm by hand
#
# There are more ways to group the penguins than any computer could try, yet k-means gave us a good
# one in a blink. **How does it find an answer after looking at almost none of them?**
#
# The method is so simple that you can run it with a pencil, and today you will. Fetch one.
#
# **You will learn to**
#
# - carry out the assign and update steps by hand;
# - prove that the algorithm always stops, and say what it has found when it does;
# - estimate what a run costs;
# - tell Lloyd's version of k-means from MacQueen's.
#
# **Before you start:** $J$ and its two easy halves, from [lesson 02](02_objective.ipynb). **Time:**
# about 45 minutes.

# %%
import numpy as np
import pandas as pd

from kmeans_teach import datasets, lloyd, plots, widgets
from kmeans_teach.course import check, quiz

# %% [markdown]
# ## Two easy halves, in turn
#
# Last time left us with a chicken and an egg. Given the centres, we know the best labels: the
# nearest. Given the labels, we know the best centres: the means. We have neither.
#
# The way out is to *guess* the centres, however badly, and then take the two steps in turn. One
# assign and one update make a **round**.

# %%
ax = plots.axes(size=(7.6, 2.3))
plots.flow_chart(ax)
plots.show(
    ax, "Start, then assign. If the labels are as last time, stop. If not, update and assign again."
)

# %% [markdown]
# That is **Lloyd's algorithm**, all of it. Stuart Lloyd described it at Bell Laboratories in 1957,
# as a way to round off a signal to a few well-chosen levels.
#
# Penguins are too many for a pencil, so we begin with nineteen numbers on a line. Think of them as
# the ages of the people at a family party, who are to be seated at two tables. We guess that the
# centres are 15 and 31.

# %%
x = np.array([10, 11, 15, 15, 19, 20, 20, 21, 22, 29, 30, 40, 45, 46, 51, 60, 62, 62, 62])
start = np.array([15.0, 31.0])

ax = plots.axes("age (years)", size=(7.6, 1.5))
plots.number_line(ax, x, means=start)
plots.show(ax, "Nineteen ages on a line. Both starting centres are in its left half.")

# %% [markdown]
# ## Round 1
#
# **Assign.** On a line, distance is just the gap between two numbers. We make a table with a column
# for each guest: the distance to each centre, and then which centre is nearer. (Only the first line
# of the function is arithmetic. The rest is layout.)


# %%
def distance_table(x, centers):
    gaps = np.abs(x[:, None] - centers)
    rows = {f"to {center:.4g}": gaps[:, j].round(1) for j, center in enumerate(centers)}
    table = pd.DataFrame(rows | {"label": gaps.argmin(axis=1)}, index=x)
    return table.rename_axis("age").T.map("{:g}".format)


distance_table(x, start)

# %% [markdown]
# Check a column or two. The guest aged 22 is 7 from the first centre and 9 from the second, so gets
# label 0. Everyone from 29 up gets label 1. (If a point is ever equally far from two centres, we
# give it the lower label.)
#
# To score this, square each guest's smaller distance and add up.

# %%
labels = np.abs(x[:, None] - start).argmin(axis=1)
print("J =", ((x - start[labels]) ** 2).sum())

# %% [markdown]
# $J$ is 4823. Much of that comes from the oldest guests, who are about thirty years from their
# centre.
#
# **Update.** Move each centre to the mean of its own guests.

# %%
for j in (0, 1):
    members = x[labels == j]
    print(f"cluster {j}: {members.sum()} / {len(members)} = {members.mean()}")

# %% [markdown]
# The centres move to 17 and 48.7. The second has taken a long stride towards the old guests, and so
# it has left some of its young ones behind.
#
# ## Round 2 is yours
#
# ### Exercise: pencil and paper
#
# Starting from centres 17 and 48.7, assign the nineteen guests again, and then update. Type the two
# new centres, to two decimal places. There is a short cut that saves making the table: on a line,
# the border between two clusters is the midpoint of their centres.

# %% tags=["exercise"]
# BEGIN SOLUTION
# The midpoint is 32.85, so 29 and 30 change sides: 212 / 11 and 428 / 8.
after_round_2 = [19.27, 53.5]
# STARTER
# after_round_2 = ...  # replace the dots with [first centre, second centre]
# END SOLUTION

check("after_round_2", after_round_2)

# %% [markdown]
# Do that before you read on, because here comes the table for round 2.

# %%
distance_table(x, np.array([17, 48.7]))

# %% [markdown]
# The guests aged 29 and 30 have switched to cluster 0. Nobody moved them: their old centre walked
# away.
#
# The package's `lloyd` does the same arithmetic, and reports after every assign. It wants a row for
# each point and each centre, hence the `[:, None]`. Below, `ravel` flattens such a column again,
# and `np.bincount` counts how often each label occurs.
#
# > **Predict.** Will anybody switch in round 3?

# %%
steps = list(lloyd(x[:, None], start[:, None]))

for number, step in enumerate(steps, 1):
    centers, sizes = step.centers.ravel().round(2), np.bincount(step.labels)
    print(f"round {number}: centres {centers}, sizes {sizes}, J = {step.inertia:.2f}")

# %% [markdown]
# Nobody does: the sizes in round 3 are those of round 2, and on a line that means the same labels.
# The same labels would give the same means, which would give the same labels, for ever. The run has
# **converged**, and a state that a round leaves unchanged is called a **fixed point**. On the way,
# $J$ went from 4823 to 1229.32 to 988.18.
#
# Here is the same run as a film. Press **Next** to make one move at a time, and say what will
# happen before each press. The $J$ axis is squeezed at the top, so that small late drops still
# show.

# %% tags=["explorer"]
widgets.step_through(x[:, None], steps, names=["age (years)"])

# %% tags=["quiz"]
quiz("what-moves")

# %% [markdown]
# ### Exercise: one round in code
#
# Turn your pencil work into a function, for two centres on a line. The first centre is always the
# smaller, and a value exactly on the border goes to the first.


# %% tags=["exercise"]
def one_round(x, centers):
    """The two centres after one assign and one update. x has shape (n,), and centers (2,)."""
    # BEGIN SOLUTION
    border = (centers[0] + centers[1]) / 2
    return [x[x <= border].mean(), x[x > border].mean()]
    # END SOLUTION


check("one_round", one_round)

# %% [markdown]
# ## Back to the penguins
#
# Nothing changes with two measurements, except that the borders are lines. To make the task harder,
# we start all three centres at the far left. Trails show where each has been, and the curve gains a
# dot for every assign and every update.
#
# > **Predict.** Can they spread out from there, or will they stay among the small penguins?

# %% tags=["explorer"]
X = datasets.penguins()[["flipper_length_mm", "bill_length_mm"]].to_numpy()
penguin_steps = list(lloyd(X, [[175, 35], [180, 45], [185, 55]]))

widgets.step_through(X, penguin_steps, names=["flipper length (mm)", "bill length (mm)"])

# %%
labels_so_far = np.array([step.labels for step in penguin_steps])
switches = (labels_so_far[1:] != labels_so_far[:-1]).sum(axis=1)

print("switches from round 2 on:", switches)
print(f"final J = {penguin_steps[-1].inertia:,.0f}, after {len(penguin_steps)} rounds")

# %% [markdown]
# They spread out. Whichever centre is nearest to the far crowd wins all of it, and is pulled across
# in a single update. After that come small adjustments along the borders, with fewer penguins
# switching as it settles. In 12 rounds the run reaches 14,083, the best score that we saw in lesson
# 02.
#
# ## Why it must stop
#
# You may have noticed that the curve of $J$ never went up. That is no accident, and it is the key
# to a short proof that the algorithm cannot go on for ever.
#
# 1. **Assigning never raises $J$.** Each point keeps its centre, or swaps it for one that is at
#    least as near.
# 2. **Updating never raises $J$,** and it lowers $J$ if any centre moves. That is the penalty
#    formula of lesson 02: the mean is the one best centre.
# 3. **So no grouping can come back.** After an update the centres are the grouping's means, so each
#    grouping has its own fixed $J$. If new labels move a centre, that $J$ is lower than all the
#    earlier ones, so the grouping is a new one.
# 4. **There are only so many groupings:** at most $k^n$. They must run out. Then the labels repeat,
#    and the run stops.
#
# Be careful about what this proves. It does not say that the algorithm stops *soon*: $k^n$ is that
# hopeless number again, and data has been contrived on which it takes exponentially many rounds. In
# practice tens or hundreds are usual. Nor does it say that the algorithm stops at the *best*
# grouping. It stops where neither step can help alone, which is called a **local optimum**. Your
# opponent in lesson 02 was stuck in one.

# %% tags=["quiz"]
quiz("what-stopping-means")

# %% [markdown]
# ## What a round costs
#
# To assign, we measure from each of $n$ points to each of $k$ centres, and each distance takes a
# subtraction for each of $d$ columns. That is $n \times k \times d$ steps. Updating only adds each
# point to one total, which is $n \times d$. So nearly all the work is in assigning.

# %%
n, d = X.shape
k = 3
print(f"one round: {n * k * d:,} subtractions")
print(f"the run:   {n * k * d * len(penguin_steps):,} subtractions")

# %% [markdown]
# The whole run took 24,624 subtractions, which is nothing to a computer. More important is how the
# cost grows. Points are compared with centres, never with each other, so twice the points means
# only twice the work in a round. That is why k-means is still used on millions of rows.

# %% tags=["quiz"]
quiz("cost-of-a-round")

# %% [markdown]
# ## The other k-means
#
# The name *k-means* comes from James MacQueen, in 1967, and his algorithm was not quite Lloyd's.
# Lloyd assigns *all* the points and then moves the centres. MacQueen takes *one* point, gives it to
# the nearest centre, and moves that centre at once.
#
# That needs a way to update a mean without going back over its members. Say that 4 guests have a
# mean age of 20, and a guest of 30 joins them. The newcomer is 10 years above the mean, and those
# 10 years are shared among 5 people. So the mean rises by 2.
#
# ### Exercise: a running mean
#
# Write that rule for any centre, count and new point.


# %% tags=["exercise"]
def absorb(center, count, point):
    """The new mean, when `point` joins `count` points whose mean is `center`.

    `center` and `point` are both numbers, or both arrays of shape (d,).
    """
    # BEGIN SOLUTION
    return center + (point - center) / (count + 1)
    # END SOLUTION


check("absorb", absorb)

# %% [markdown]
# Here is MacQueen's method, keeping a total and a count for each cluster, which comes to the same
# thing. The first $k$ points to arrive are the starting centres, and every point is seen just once.
#
# > **Predict.** The guests aged 10 and 11 come first. Does it matter in which order the rest
# > arrive?


# %%
def macqueen(x, k):
    totals, counts = x[:k].astype(float), np.ones(k)
    for value in x[k:]:
        j = np.abs(totals / counts - value).argmin()
        totals[j] += value
        counts[j] += 1
    return np.sort(totals / counts)


print("youngest next:", macqueen(x, 2).round(2))
print("oldest next:  ", macqueen(np.append(x[:2], x[:1:-1]), 2).round(2))

# %% [markdown]
# It matters a great deal. With the youngest next, one centre is left stranded at 10 while the other
# takes everyone else. Lloyd's algorithm, from given centres, gives the same answer in any order. In
# return, MacQueen's never needs all the data at once, an idea that comes into its own on data too
# large for memory.
#
# Today "k-means" usually means Lloyd's algorithm, and it is what scikit-learn runs. Give it our
# start, and it should agree with your pencil.

# %%
from sklearn.cluster import KMeans

model = KMeans(n_clusters=2, init=start[:, None]).fit(x[:, None])
print(f"centres {model.cluster_centers_.ravel().round(2)}, J = {model.inertia_:.2f}")
print("rounds:", model.n_iter_)

# %% [markdown]
# The same centres, the same $J$, and the same three rounds.
#
# ## Key points
#
# - Lloyd's algorithm repeats two steps: **assign** each point to its nearest centre, and **update**
#   each centre to the mean of its points.
# - Neither step can raise $J$, and the groupings are finite in number, so it always stops.
# - It stops at a local optimum, which need not be the best.
# - A round costs about $n \times k \times d$ steps.
# - MacQueen's version updates after every point, so its result depends on their order.
#
# ## Further reading
#
# - Andrea Vattani, *k-means Requires Exponentially Many Iterations Even in the Plane* (2011),
#   builds the contrived data.
# - R's [`kmeans` page](https://search.r-project.org/CRAN/refmans/stats/html/kmeans.html) offers
#   Lloyd's and MacQueen's algorithms, and a third by Hartigan and Wong. It gives the references for
#   all three.

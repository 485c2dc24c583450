# %% [markdown]
# # 18 · Capstone
#
# Until now we have chosen the data, and we knew how each story would end. This time it is yours.
# **What is in your table, and how much of what k-means says about it would you put your name to?**
#
# Bring a CSV or Excel file with a row for each thing and a few columns of numbers. If you have
# none, we have one that you have not seen: the chemistry of some Italian wines.
#
# **You will learn to**
#
# - take a table from a file to a result that you can defend;
# - test how much that result depends on your choices;
# - name your segments, and label new rows with them;
# - catch three bugs that survive in working code;
# - write it up in a few honest sentences.
#
# **Before you start:** [choosing k](09_choosing_k.ipynb), [preparing data](10_preparing_data.ipynb)
# and the [customers](13_customers.ipynb). **Time:** about 45 minutes, and 15 more for the final
# quiz.

# %%
from textwrap import fill

import numpy as np
import pandas as pd
from sklearn.metrics import adjusted_rand_score

from kmeans_teach import KMeans, datasets, plots, read_table, segment, stability, widgets
from kmeans_teach.course import check, quiz

# %% [markdown]
# ## 1. Load it, and look
#
# Drag your file into JupyterLab's file list, on the left, or use the upload arrow above that list.
# (If JupyterLab opens it, or complains that it is not UTF-8, just come back to this tab.) Put its
# name between the quotes, or give the full path of a file on this computer. (The `r` lets a Windows
# path keep its backslashes. If the path that you paste brings its own quotes, keep only one pair.)
#
# `read_table` copes with titles, totals, semicolons and decimal commas, and it never changes your
# file. If it has to guess, a pink note says what it did, and how to overrule it.

# %%
my_file = r""  # for example "customers.xlsx"

table = read_table(my_file) if my_file else datasets.wines()
print(f"{len(table):,} rows and {table.shape[1]} columns")
table.iloc[:3, :5]

# %%
numbers = table.select_dtypes("number")
overview = pd.DataFrame({"min": numbers.min(), "median": numbers.median(), "max": numbers.max()})
overview = overview.reindex(table.columns)
overview.assign(missing=table.isna().sum(), different=table.nunique()).round(1)

# %% [markdown]
# Is the number of rows what you expected? Does any smallest or largest value look impossible? A
# largest value far above the median means a long tail or a typo. To mend one cell, write a line
# such as `table.loc[12, "age"] = 45`. For a value that means "not known", see step 2.
#
# ## 2. Decide what "similar" means
#
# Finish this sentence before you go on: *I want groups of ___ that are alike in ___, so that I can
# ___.* Cluster on the columns in the second blank, and no others.
#
# Then hold back one column that you expect the groups to differ in, as a test. For the wines, we
# ask whether chemistry alone reveals which of three kinds of grape, or *vines*, each came from.
#
# You know two more things that no program can be sure of:
#
# - **Which columns are categories.** If shops are numbered, shop 9 is not three times shop 3, so
#   write `categories = ["shop"]`. If categories have an order, give it, and S will be nearer to M
#   than to L: `categories = {"size": ["S", "M", "L"], "shop": None}`.
# - **Which values mean "not known".** If an age of 0 does, write `missing = {"age": [0]}`.

# %%
held_back = None  # the name of one column, or None
columns = None  # a list of names, or None to let segment choose
categories = None  # as above, or None
missing = None  # as above, or None
k = None  # a number, or None to let segment choose

if not my_file:
    held_back = "vine"

# %% [markdown]
# ## 3. Cluster
#
# > **Predict.** Write down how many groups you expect, and what will set them apart. It is the only
# > way to find out whether you have learned anything.

# %%
result = segment(
    table, k=k, columns=columns, exclude=held_back, categories=categories, missing=missing
)
print(*(fill(line, 76, subsequent_indent="    ") for line in result.lines()), sep="\n")

# %% [markdown]
# Read every line of that. It lists decisions that were made on your behalf, and you are the one who
# must defend them. The second line matters most. As in lesson 09, the clusters are *clear* if
# valleys lie between them, and *borderline* if some valleys are shallow or missing. With no valleys
# you get **slices** of one crowd, as in lesson 13. Slices can be useful, but they are not a
# discovery.
#
# With your own table, you may see decisions that the wines did not need:
#
# - A row with a few missing cells gets the centre that is nearest in the columns that it has.
# - A far-out value or two are *pulled in* to the most extreme ordinary one. If there are more, they
#   may still capture a centre, so look closely at any tiny segment.
# - Categories, and columns with few values, count at *half weight*, or k-means would split on them
#   alone. They help to place the rows, but the verdict rests on the measurements.
#
# If you disagree with anything, go back to step 2, say so there, and run every cell from there
# down. Then compare each segment with the last column below, which describes all the rows.

# %%
result.shown().T

# %%
result.plot()

# %% [markdown]
# On the left are the rows, seen from the side on which they are most spread out, as in lesson 10.
# On the right, look for the columns in which the lines are far apart, and try to give each segment
# a name of two or three words. If you cannot tell two segments apart in words, you may have one too
# many.
#
# ## 4. Try to break it
#
# There are three tests. First: do the rules agree, and would another sample give the same groups?
# `result.choice` is what `choose_k` made of the table, and `result.features` holds the numbers that
# k-means saw.

# %%
result.choice.plot() if result.choice else "No column could show a valley, so there are no curves."

# %%
stability(result.features, range(max(2, result.k - 1), result.k + 3), random_state=0).round(1).T

# %% [markdown]
# For the wines, every rule picks 3, and 3 has the best `worst` resample.
#
# Second: does everything hang on one column? Leave each out in turn, and compare the new segments
# with the old.

# %% tags=["explorer"]
ax = plots.axes("segment without that column", "segment with every column", size=(4.6, 3.2))
ax.set(xlim=(-0.5, result.k - 0.5), ylim=(result.k - 0.5, -0.5), xticks=[], yticks=range(result.k))
old = result.labels.dropna().to_numpy(int)


def show_change(leave_out):
    if result.k == 1 or len(result.used) == 1:
        return "This test needs at least two segments, and at least two columns."
    rest = [name for name in result.features if not f"{name} =".startswith(f"{leave_out} =")]
    new = KMeans(result.k, random_state=0).fit_predict(result.features[rest])
    plots.counts(ax, pd.crosstab(old, new))
    return f"Without {leave_out}: ARI {adjusted_rand_score(old, new):.2f} with the original."


alt = "A table of old segments against new ones, with nearly all the rows on its diagonal."
widgets.explore(ax, show_change, alt, leave_out=[str(name) for name in result.used])

# %% [markdown]
# For the wines, no single column is vital, because many tell the same story. Without alcohol, for
# example, all but about a dozen wines stay where they were. If yours fall apart without one column,
# your segments are mostly a cut of that column. That may be fine, but say so.
#
# Third, look at the column that you held back.

# %%
if held_back is None:
    test = "Nothing was held back, so these segments have not been tested."
elif table[held_back].nunique() > 12:
    test = table[held_back].groupby(result.labels).describe()
else:
    test = pd.crosstab(result.labels, table[held_back])
test

# %% [markdown]
# The wines pass: each segment is very nearly one vine, although k-means never saw that column. If
# your own result is less obvious, make a control as in lesson 13: shuffle the labels, and see how
# much of the pattern is left.
#
# ## 5. Name them, and take them away
#
# "Segment 2" means nothing to anyone else. List your names in the order of the segments' numbers.
# If you change anything in step 2, look at the profile again: the numbers may have changed too.

# %%
names = None  # for example ["Rare", "Occasional", "Regular"]

if not my_file:
    names = ["Pale and light", "Dark and sharp", "Rich and strong"]
named = result.named(names) if names else result
named.shown().T

# %% [markdown]
# This saves your table as a new file beside the original. Every cell is as you typed it, or as you
# edited it above, and there is a new `segment` column. It will not replace an earlier, different
# result, so for another attempt change `save_as`. Right-click the file in the list and choose
# **Download**.

# %%
if my_file:
    save_as = f"{my_file}.{named.k}-{'named-' if names else ''}segments.csv"
    print("Saved as", named.save(save_as))

# %% [markdown]
# ### Next month
#
# New rows will arrive. If you clustered them afresh, you would get new centres, and your names
# would no longer fit. `predict` prepares them with the *old* means and standard deviations, and
# gives each the nearest *old* centre. With no second file, we pretend that every fifth row is new.

# %%
next_file = r""  # a later file with the same columns

new_rows = read_table(next_file) if next_file else table.iloc[::5]
new_labels = named.predict(new_rows)
new_rows.iloc[:, :3].assign(segment=new_labels).head()

# %%
shares = {"before": named.labels, "new rows": new_labels}
pd.DataFrame({when: labels.value_counts(normalize=True) for when, labels in shares.items()}).round(
    2
)

# %% [markdown]
# A new row gets a label however strange it is, unless most of its cells are missing. So compare the
# shares each month. A few rows prove little, but if the shares keep drifting, cluster again.
#
# Keep this notebook and your first file: running it again gives the same segments. `predict`
# repeats your settings from step 2, but not your edits from step 1, so look at each new file too.

# %%
if next_file:
    print("Saved as", named.save(f"{next_file}.segments.csv", new_rows))

# %% [markdown]
# ## 6. Write it up
#
# Add a Markdown cell, and write five sentences: the question; the data and how you prepared it; how
# you chose $k$; what the segments are; and how far they can be trusted. Then mark yourself.
#
# | | Not yet | Sound | Excellent |
# |---|---|---|---|
# | **Question** | "Find clusters" | Says what the groups are for | The columns follow from that purpose |
# | **Preparation** | Columns used as they came | Scaled, with no IDs; gaps and tails handled | Says who was left out, and whether that matters |
# | **Choice of k** | One elbow | Several kinds of evidence | Says whether these are clusters or slices |
# | **Description** | Cluster numbers | Sizes and profiles, in real units | Names that an outsider would recognise |
# | **Testing** | None | Another sample, or another $k$ | A held-back column, against a control |
# | **Honesty** | Claims to have found the true types | States the limits | Says what would change the conclusion |
#
# ## Code review
#
# Your colleague wrote their own code for next month, and it is about to go live. The code runs
# without an error, and each of these three functions is wrong.
#
# ### Exercise: tomorrow's customers
#
# The centres were learned from standardised `old` rows. This labels `new` rows. It seems to work on
# large batches, but when a batch holds only big spenders, some of them are labelled as small ones.


# %% tags=["exercise"]
def label_new(new, old, centers):
    """The nearest centre to each new row. The centres are in old's standardised units."""
    # BEGIN SOLUTION
    scaled = (new - old.mean(axis=0)) / old.std(axis=0)
    # STARTER
    # scaled = (new - new.mean(axis=0)) / new.std(axis=0)
    # END SOLUTION
    return ((scaled[:, None] - centers) ** 2).sum(axis=2).argmin(axis=1)


check("label_new", label_new)

# %% [markdown]
# ### Exercise: the best of several runs
#
# Each run has a value of $J$, and the runs used different values of $k$. This should pick the best
# run *with the $k$ that was asked for*.


# %% tags=["exercise"]
def best_run(ks, inertias, k):
    """The position of the run with the lowest J among those with k clusters."""
    # BEGIN SOLUTION
    return np.where(ks == k, inertias, np.inf).argmin()
    # STARTER
    # return inertias.argmin()
    # END SOLUTION


check("best_run", best_run)

# %% [markdown]
# ### Exercise: who changed segment?
#
# The model is fitted afresh each month, and last month this reported that every customer had moved,
# although the groups were the same. Match each new centre to the nearest old one before you
# compare.


# %% tags=["exercise"]
def share_moved(old_labels, new_labels, old_centers, new_centers):
    """The share of customers whose segment really changed."""
    # BEGIN SOLUTION
    old_number = ((new_centers[:, None] - old_centers) ** 2).sum(axis=2).argmin(axis=1)
    return np.mean(old_number[new_labels] != old_labels)
    # STARTER
    # return np.mean(new_labels != old_labels)
    # END SOLUTION


check("share_moved", share_moved)

# %% [markdown]
# ## The final quiz
#
# Ten questions, on the whole course. Count the ones that you get right at the first try. Each
# explanation names the lesson to go back to.

# %% tags=["quiz"]
quiz("final-concept")

# %% tags=["quiz"]
quiz("final-k")

# %% tags=["quiz"]
quiz("final-steps")

# %% tags=["quiz"]
quiz("final-objective")

# %% tags=["quiz"]
quiz("final-choosing")

# %% tags=["quiz"]
quiz("final-plus-plus")

# %% tags=["quiz"]
quiz("final-application")

# %% tags=["quiz"]
quiz("final-limits")

# %% tags=["quiz"]
quiz("final-practice")

# %% tags=["quiz"]
quiz("final-large")

# %% [markdown]
# ## Key points
#
# Keep this checklist for the next time.
#
# 1. Say what the groups are for, and choose the columns to suit. Hold one back.
# 2. Look at the data. Mend typos, take the logarithm of long tails, and scale unlike columns.
# 3. Keep one label for each row, and know who was left out.
# 4. Use k-means++, several starts and a fixed seed.
# 5. Ask whether there are clusters at all, before you ask how many.
# 6. Ask whether round clusters are the right idea.
# 7. Try another sample, another $k$ and a simple baseline.
# 8. Describe the segments in real units, and say how far you trust them.
#
# k-means will always give you an answer. You now know how it gets there, and how to tell whether
# the answer is worth having.
#
# ## Further reading
#
# - scikit-learn's [clustering guide](https://scikit-learn.org/stable/modules/clustering.html) is
#   the place to go from here.
# - The wines are from Stefan Aeberhard and M. Forina, by way of the UCI Machine Learning
#   Repository.

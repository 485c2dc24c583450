# %% [markdown]
# # 13 · Customer segmentation
#
# You have joined a grocery chain. The marketing team sends out coupons, and would like to stop
# treating everybody alike. They hand you a year of till records and ask: **what kinds of customer
# do we have?**
#
# This is the commonest job that k-means is given. We shall do it from end to end, including the
# parts that tutorials skip: admitting what the data does not show, and testing the result.
#
# **You will learn to**
#
# - describe customers by recency, frequency and spend;
# - choose $k$ when there are no natural clusters;
# - profile and name segments, in units that people understand;
# - check segments against behaviour that was not clustered.
#
# **Before you start:** [choosing k](09_choosing_k.ipynb), and logarithms and scaling from [lesson
# 10](10_preparing_data.ipynb). **Time:** about 40 minutes.

# %%
import numpy as np
import pandas as pd

from kmeans_teach import KMeans, choose_k, datasets, plots, segment, stability, widgets
from kmeans_teach.course import check, quiz

households = datasets.households()
print(f"{len(households):,} households")
households.set_index("household_id").head(3)

# %% [markdown]
# The table sums up *The Complete Journey*, a data set that a firm of retail analysts released for
# teaching. (Its publishers differ on whether the records are real or simulated, so draw no
# conclusions about actual shoppers.)
#
# ## Three numbers for each customer
#
# Retailers have long described a customer by three numbers, known as **RFM**: how **r**ecently they
# came, how **f**requently, and how much **m**oney they spent. Those are our `days_since_visit`,
# `visits` and `spend`. We shall cluster on them alone, and keep the other columns sealed for a
# test.
#
# ### Exercise: from receipts to RFM
#
# We have done this step for you, but at work it will be your first. One household's till records
# have a row for each *item*: the day, the number of the receipt, and the price.


# %% tags=["exercise"]
def rfm(days, receipts, prices, today):
    """Days since the last visit, the number of different receipts, and the total spend."""
    # BEGIN SOLUTION
    return today - days.max(), len(np.unique(receipts)), prices.sum()
    # END SOLUTION


check("rfm", rfm)

# %% [markdown]
# ## Prepare, and look
#
# All three columns have long tails and different units. So we take logarithms, and then
# standardise.

# %%
columns = ["days_since_visit", "visits", "spend"]
logs = np.log1p(households[columns].to_numpy())
mean, spread = logs.mean(axis=0), logs.std(axis=0)
X = (logs - mean) / spread

# %% [markdown]
# > **Predict.** How many clusters will `choose_k` find among these shoppers?

# %%
choose_k(X, random_state=0)

# %%
panels = plots.axes("visits (log, standardised)", panels=2, size=(7.6, 3.4))
for ax, column, name in zip(panels, [2, 0], ["spend", "days since visit"], strict=True):
    plots.clusters(ax, X[:, [1, column]], size=2)
    ax.set_ylabel(f"{name} (log, standardised)")
plots.show(ax, "Two views of the households. Each shows one continuous cloud, with no gaps.")

# %% [markdown]
# None. The pictures agree: there is one cloud, running smoothly from occasional shoppers to devoted
# ones. (The stripes are only whole numbers of days and visits.) That is the usual result with
# customers, whatever the tutorials' toy data suggests.
#
# It does not end the project. Marketing cannot write thousands of different letters, but it can
# write four. Groups of customers are called **segments**. We shall not *discover* ours. We shall
# *cut* them, and k-means is a good knife, since it makes each piece as alike inside as it can.
#
# ## Choose k for the job
#
# With no valleys to guide us, we ask two other things of a $k$. Does each segment tell a different
# story? And would another sample give much the same cuts? In the **profile** on the right, each
# line is one centre.

# %% tags=["explorer"]
left, right = plots.axes(panels=2, size=(8.2, 3.3))
plots.frame(left, X[:, [1, 0]])
left.set(xlabel="visits (log, standardised)", ylabel="days since visit (log, standardised)")
plots.profiles(right, [], ["days since visit", "visits", "spend"])
right.set_xlim(-2.8, 2.2)


def show_segments(k):
    model = KMeans(k, random_state=0).fit(X)
    plots.clusters(left, X[:, [1, 0]], model.labels_, size=2.5)
    plots.profiles(right, model.cluster_centers_)
    return (
        f"The smallest segment has {np.bincount(model.labels_).min() / len(X):.0%} of households."
    )


alt = "The cloud cut into four segments, beside a line for each that shows its three means."
widgets.explore(left, show_segments, alt, k=(range(2, 9), 4))

# %%
stability(X, range(2, 7), random_state=0).round(1).T

# %% [markdown]
# Two segments are just "more" and "less". At four, something new appears: two segments that visit
# and spend alike, of which one has been in lately and the other has not. Marketing might act on
# that difference, so we take four. But the `worst` row, the lowest ARI of any resample, warns us
# that these cuts are not set in stone. Three or five would be steadier, and just as defensible.

# %% tags=["quiz"]
quiz("no-clusters-now-what")

# %% [markdown]
# ## Say what they are
#
# Nobody in marketing wants to hear that a centre is at 0.9 standardised log dollars.
#
# ### Exercise: find the bug in the translation
#
# This should turn centres back into days, visits and dollars. It reports that our best customers
# spend about eight dollars a year. `np.expm1` undoes `np.log1p`.


# %% tags=["exercise"]
def in_original_units(centers, mean, spread):
    """Undo both steps of the preparation."""
    # BEGIN SOLUTION
    return np.expm1(centers * spread + mean)
    # STARTER
    # return centers * spread + mean
    # END SOLUTION


check("in_original_units", in_original_units)

# %% [markdown]
# There is an even simpler way: group the *original* table by label, and take medians. We also name
# the segments. The names go by what each centre is like, never by its number, which could change
# when the data does.

# %%
model = KMeans(4, n_init=50, random_state=0).fit(X)
days, _, spend = model.cluster_centers_.T

lowest, one, other, highest = spend.argsort()  # the clusters' numbers, from least spend to most
recent, absent = (one, other) if days[one] < days[other] else (other, one)
names = {highest: "Regulars", recent: "Top-up", absent: "Quiet lately", lowest: "Rare"}
households["segment"] = pd.Categorical([names[j] for j in model.labels_], names.values())

# %%
segments = households.groupby("segment", observed=True)
profile = segments[columns].median().round().astype(int)
profile["% of households"] = (100 * segments.size() / len(households)).round().astype(int)
profile["% of spend"] = (100 * segments.spend.sum() / households.spend.sum()).round().astype(int)
profile

# %% [markdown]
# Now there is a story. The Regulars come about twice a week. They are about a third of the
# households, and bring in some seven tenths of the money. The Top-up and the Quiet households spend
# alike, but the typical Quiet one was last seen a fortnight ago. (That is little more than its
# usual gap, so it may not be leaving.) The Rare ones hardly shop here at all.
#
# ## Test it on something that it has not seen
#
# Of course the segments differ in spend: we built them from it. Even slices of noise differ in the
# columns that were sliced. The real test is whether they differ in something that k-means never
# saw. So let's unseal the coupons.
#
# ### Exercise: a rate for each segment
#
# `coupons` holds the number that each household redeemed. We want the share of households that
# redeemed *any*.


# %% tags=["exercise"]
def redeemer_shares(labels, coupons, k):
    """For each segment 0 to k - 1, the share of its households that used at least one coupon."""
    # BEGIN SOLUTION
    return [np.mean(coupons[labels == j] > 0) for j in range(k)]
    # END SOLUTION


check("redeemer_shares", redeemer_shares)

# %% [markdown]
# As ever we want a control, so we also deal the same labels out at random.

# %%
used = households.coupons > 0
shuffled = households.segment.sample(frac=1, random_state=0).array

test = {"real segments": used.groupby(households.segment, observed=True).mean()}
test["shuffled"] = used.groupby(shuffled, observed=True).mean()
test["mailings each"] = segments.campaigns.mean()
pd.DataFrame(test).round(2)

# %% [markdown]
# Shuffled segments all look alike. The real ones differ enormously: more than a third of the
# Regulars use coupons, and next to none of the Rare households.
#
# Before you celebrate, read the last column. The Regulars were also *sent* far more mailings (the
# `campaigns` column), and you cannot redeem a coupon that you never got. A fairer measure is
# coupons per mailing.

# %%
mailed = households[households.campaigns > 0].groupby("segment", observed=True)
(mailed.coupons.sum() / mailed.campaigns.sum()).round(2).to_frame("coupons per mailing").T

# %% [markdown]
# The Regulars still lead, by less. So the segments do predict behaviour, though this test cannot
# tell Top-up from Quiet. That split needs a test of its own, such as who comes back next month.
# Whether more coupons would *change* anybody's behaviour is another question, and only an
# experiment can answer it.

# %% tags=["quiz"]
quiz("validate-segments")

# %% [markdown]
# ## What about age and income?
#
# It is tempting to add those to the clustering. First see who has them.

# %%
known = households.dropna(subset=["age", "income"])
print(f"{len(known)} of {len(households):,} households have an age and an income")
segments.age.count().div(segments.size()).round(1).to_frame("share with an age").T

# %% [markdown]
# Only 801, and mostly Regulars. Dropping the incomplete rows would have wiped out the Rare segment
# without a word. **Gaps are seldom random.** So we use age and income only to describe the
# households that have them. Both come as bands, such as `35-49K`, and we take the lower end of
# each.

# %%
lower_ends = pd.DataFrame(
    {"age": known.age, "income ($1000)": known.income.replace("Under 15K", "0")}
)
lower_ends = lower_ends.apply(lambda bands: bands.str.extract(r"(\d+)")[0].astype(int))
lower_ends.groupby(known.segment, observed=True).median()

# %% [markdown]
# The median age is the same in each, and incomes differ by one band at most. How people shop is not
# simply who they are, so resist names like "Young professionals" unless the data backs them.
#
# ## The short way
#
# `segment` makes the same kind of decisions that we made, and tells you what they were. It finds no
# valleys either, so it cuts slices, and calls them that.

# %%
segment(households, columns=columns)

# %% [markdown]
# Of three to six slices, it took the cut that another sample would change least. It cannot know
# what marketing would act on. You do, so give it your $k$.

# %%
segment(households, k=4, columns=columns).shown()

# %% [markdown]
# Its cuts differ from ours, because it takes its logarithms a little differently. The regular and
# the rare shoppers are there, and so are a recent and a quiet group between them. But its two
# middle segments no longer spend alike. In one continuous cloud, small choices move the borders.
# Report what survives such a change, and not what depends on it.

# %% tags=["quiz"]
quiz("segment-names")

# %% [markdown]
# ## Key points
#
# - RFM sums up a customer's behaviour in three numbers. Take logarithms, then standardise.
# - Customers usually form one cloud. Segments are then useful cuts, and you should say so.
# - Profile in the original units, and name each segment by its profile.
# - Validate on something that was not clustered, against a control, and look for other
#   explanations.
# - Check who is missing before you drop incomplete rows.
#
# ## Further reading
#
# - The R package [`completejourney`](https://bradleyboehmke.github.io/completejourney/) describes
#   the full data, down to each item in each basket. It comes from a firm called 84.51°.

# %% [markdown]
# # 17 · Documents
#
# Somebody has dropped an encyclopaedia. Over a thousand short entries about the world's countries
# lie on the floor, with their headings torn off. **Can k-means sort them back into topics, without
# understanding a word?**
#
# **You will learn to**
#
# - turn texts into rows of numbers;
# - explain why raw word counts cluster badly, and fix that with unit length and TF-IDF;
# - compress thousands of columns into a few, with LSA;
# - read a cluster from its top terms.
#
# **Before you start:** unit length from [lesson 11](11_limits.ipynb), and PCA from [lesson
# 10](10_preparing_data.ipynb). **Time:** about 40 minutes.

# %%
import numpy as np
import pandas as pd
from sklearn.cluster import KMeans
from sklearn.metrics import adjusted_rand_score

from kmeans_teach import cluster_documents, datasets, plots, widgets
from kmeans_teach.course import check, quiz

entries = datasets.factbook()
print(f"{len(entries):,} entries on these topics:", *entries.topic.unique(), sep="\n  ")

# %% [markdown]
# The entries are from the World Factbook. We know the six true topics, and shall use them only for
# marking. Run `entries.sample(5)` in a new cell to read a few.
#
# ## A text is a bag of words
#
# k-means needs numbers. So we give every word a column, and count how often each text uses it. The
# order of the words is lost, which is why this is called a **bag of words**. We leave out **stop
# words**, such as "and" and "in", which every topic uses.

# %%
from sklearn.feature_extraction.text import CountVectorizer

toy = ["Hot and dry.", "Hot, hot summers and dry, dry winters.", "Radio and TV."]
counter = CountVectorizer(stop_words="english")
toy_counts = counter.fit_transform(toy).toarray()
pd.DataFrame(toy_counts, toy, counter.get_feature_names_out())

# %% [markdown]
# Now the real thing. `min_df=2` also leaves out words that only one entry uses, since they cannot
# link it to any other.

# %%
counter = CountVectorizer(stop_words="english", min_df=2)
counts = counter.fit_transform(entries.text)
words = counter.get_feature_names_out()
print(
    f"{counts.shape[1]:,} columns, and {counts.nnz / np.prod(counts.shape):.0%} of the cells are not zero"
)

# %% [markdown]
# Nearly every cell is zero, so scikit-learn stores only the others, in a **sparse matrix**. Its
# `KMeans` can work on that directly, which is why we use it in this lesson. Results on text vary a
# good deal with the seed, so we shall average over five.


# %%
def match(rows):
    """The mean ARI between six clusters and the true topics."""
    runs = [KMeans(6, n_init=10, random_state=seed).fit_predict(rows) for seed in range(5)]
    return np.mean([adjusted_rand_score(entries.topic, labels) for labels in runs])


print(f"counts: ARI {match(counts):.2f}")

# %% [markdown]
# ## Length gets in the way
#
# That is poor, and the toy shows why.
#
# > **Predict.** Which is "Hot and dry" closer to: the other text about weather, or "Radio and TV"?

# %%
print("squared distances from the first text:", ((toy_counts - toy_counts[0]) ** 2).sum(axis=1))

# %% [markdown]
# It is a tie! Short texts are all near each other, because they are all near zero, and a long text
# is far from everything. We are measuring length as much as subject.
#
# What matters is a row's *direction*. Lesson 11's **cosine similarity** compares directions. For
# two rows, it multiplies them column by column, adds up, and divides by both their lengths. For
# counts it runs from 0, with no word in common, to 1, with the same words in the same proportions.
#
# ### Exercise: cosine similarity


# %% tags=["exercise"]
def cosine(a, b):
    """The cosine similarity of two rows, neither of which is all zeros."""
    # BEGIN SOLUTION
    return (a * b).sum() / (np.linalg.norm(a) * np.linalg.norm(b))
    # END SOLUTION


check("cosine", cosine)

# %% [markdown]
# For rows of length 1, the squared distance is exactly $2 - 2 \times \text{cosine}$. So, as lesson
# 11 promised, we need only shrink each row to unit length, which scikit-learn calls `normalize`.

# %%
from sklearn.preprocessing import normalize

print(f"unit length: ARI {match(normalize(counts)):.2f}")

# %% tags=["quiz"]
quiz("doubled-text")

# %% [markdown]
# ## Some words say more
#
# That was the big step. The next is to notice that a word which many entries use says less about a
# text than a rare one, such as "monsoon". So we multiply each count by its word's **inverse
# document frequency**. If $n$ is the number of texts, and $m$ of them use the word, scikit-learn's
# version is
#
# $$\text{idf} = 1 + \log \frac{1 + n}{1 + m}$$
#
# The logarithm is `np.log`. A word that every text uses gets 1, and rarer words get more. The count
# (or "term frequency") times the idf is called **TF-IDF**.
#
# ### Exercise: inverse document frequency
#
# `counts` is an ordinary array, with a row for each text.


# %% tags=["exercise"]
def idf(counts):
    """The weight of each word: shape (words,)."""
    # BEGIN SOLUTION
    texts_with_word = (counts > 0).sum(axis=0)
    return 1 + np.log((1 + len(counts)) / (1 + texts_with_word))
    # END SOLUTION


check("idf", idf)

# %%
from sklearn.feature_extraction.text import TfidfTransformer

tfidf = TfidfTransformer().fit_transform(counts)  # this also gives each row unit length
print(f"TF-IDF: ARI {match(tfidf):.2f}")

# %% [markdown]
# Do not standardise these columns. As with the digits in lesson 10, that would turn up the rarest
# words until they drowned the rest.
#
# ## From words to themes
#
# One entry says "hot, arid", and another says "warm, dry". They share no word, so their cosine
# is 0. Yet other entries use those words together, and we can learn from that.
#
# **Latent semantic analysis** (LSA) is, near enough, PCA for a sparse matrix. It finds the few
# directions in which the texts differ most. Each is a blend of words that keep company, so two
# texts can be close without sharing any. We restore unit length afterwards.
#
# > **Predict.** How many of these directions do we need, in place of nearly two thousand columns?

# %%
from sklearn.decomposition import TruncatedSVD

themes = TruncatedSVD(100, random_state=0).fit_transform(tfidf)
sortings, tables, topics = {}, {}, list(entries.topic.unique())
for n in [2, 3, 4, 5, 6, 10, 20, 50, 100]:
    sortings[n] = KMeans(6, n_init=10, random_state=0).fit_predict(normalize(themes[:, :n]))
    tables[n] = pd.crosstab(entries.topic, sortings[n]).loc[topics]
scores = {n: adjusted_rand_score(entries.topic, labels) for n, labels in sortings.items()}

# %% tags=["explorer"]
ax = plots.axes("clusters", size=(5.8, 3.0))
ax.set(xticks=[], xlim=(-0.5, 5.5), ylim=(5.5, -0.5), yticks=range(6), yticklabels=topics)


def show_sorting(directions):
    plots.counts(ax, tables[directions])
    return f"{directions} directions: ARI {scores[directions]:.2f}."


alt = "A table of topics against clusters, in which nearly every entry is on the diagonal."
widgets.explore(ax, show_sorting, alt, directions=list(tables)).pictured_at(directions=10)

# %% [markdown]
# Each row of the table is a true topic, so a perfect sorting has one shaded cell in each row, and
# one in each column. With two or three directions, whole topics are mixed up. Six are enough, one
# for each topic. With six or ten, the sorting is a little better than it was with every column,
# because the directions that we dropped were mostly noise.
#
# ## What is each cluster about?
#
# With your own texts there will be no true topics to compare with. Instead, average each cluster's
# TF-IDF rows, and read the words with the largest weights: its **top terms**.
#
# ### Exercise: find the bugs in the top terms
#
# There are two. This lists the wrong words altogether. And once you have mended that, a cluster
# with only two words would still get a third, which none of its texts contains.


# %% tags=["exercise"]
def top_terms(weights, words, n):
    """Up to n words, heaviest first, leaving out any whose weight is 0."""
    # BEGIN SOLUTION
    return [words[i] for i in np.argsort(-weights)[:n] if weights[i] > 0]
    # STARTER
    # return [words[i] for i in np.argsort(weights)[:n]]
    # END SOLUTION


check("top_terms", top_terms)

# %%
labels = sortings[10]
means = [np.ravel(tfidf[labels == j].mean(axis=0)) for j in range(6)]
print(*sorted(", ".join(words[np.argsort(-mean)[:4]]) for mean in means), sep="\n")

# %% [markdown]
# You could write the six headings from those lists. `cluster_documents` runs the whole chain, from
# counts to top terms. We slip in an empty entry, and one with nothing but stop words.

# %%
cluster_documents([*entries.text, "", "and so on"], 6)

# %% [markdown]
# Those two get the label −1. They have no direction, and any cluster would be a guess.
#
# Do not expect such a clean result from your inbox. These entries were written to a pattern, each
# about one thing, in a vocabulary of its own. Real texts mix their subjects, and a bag of words
# cannot tell "good, not bad" from "bad, not good". The usual next step is to replace TF-IDF with
# *embeddings* from a language model. The rest stays as it is: unit length, k-means, and then
# reading what is in each cluster.

# %% tags=["quiz"]
quiz("common-word")

# %% tags=["quiz"]
quiz("reviews-split")

# %% [markdown]
# ## Key points
#
# - A bag of words turns each text into a long, sparse row.
# - Give the rows unit length, or you will cluster by how long the texts are.
# - TF-IDF turns down the words that are everywhere.
# - LSA compresses the columns into a few themes, and links texts that use related words.
# - Read the top terms, and some of the texts, before you name a cluster.
#
# ## Further reading
#
# - scikit-learn's guide to [text
#   features](https://scikit-learn.org/stable/modules/feature_extraction.html#text-feature-extraction)
#   covers pairs of words, and vocabularies too large for memory.

# %% [markdown]
# # 14 · Colour quantisation
#
# A photograph can use over sixteen million colours. Suppose that you may keep only sixteen, for an
# icon, a screen print or a knitting pattern. **Which sixteen?**
#
# This is k-means at its purest. Nobody claims that the colours form natural groups. We simply want
# every pixel to be close to one of a few colours, and that is exactly what $J$ measures.
#
# **You will learn to**
#
# - treat a picture as a cloud of points, and repaint it from the centres;
# - measure the damage in decibels, and the saving in real bytes;
# - compare k-means with the classic method;
# - do it to a photo of your own.
#
# **Before you start:** $J$ from [lesson 02](02_objective.ipynb), and array shapes from [lesson
# 00](00_start_here.ipynb). **Time:** about 35 minutes.

# %%
from io import BytesIO

import numpy as np
from PIL import Image

from kmeans_teach import KMeans, datasets, plots, quantize, widgets
from kmeans_teach.course import check, quiz

photo = datasets.photo("coffee")
print("shape", photo.shape, "of", photo.dtype)
print("the top left pixel:", photo[0, 0])

# %% [markdown]
# A picture is an array with a row, a column and a **channel**: red, green and blue. Each value is a
# `uint8`, a whole number from 0 to 255 that takes one byte.
#
# ## Pixels are points
#
# Forget where each pixel is, and keep only its colour. It is then a point with three columns.
#
# ### Exercise: unroll the picture
#
# `array.reshape(a, b)` pours the same values, in the same order, into a new shape. One of the sizes
# may be −1, which means "whatever it takes".


# %% tags=["exercise"]
def as_points(image):
    """From shape (height, width, 3) to a row for each pixel."""
    # BEGIN SOLUTION
    return image.reshape(-1, 3)
    # END SOLUTION


check("as_points", as_points)

# %%
pixels = photo.reshape(-1, 3)
print(f"{len(pixels):,} pixels, in {len(np.unique(pixels, axis=0)):,} different colours")
model = KMeans(16, random_state=0).fit(pixels)
palette = model.cluster_centers_.round().astype(np.uint8)

left, right = plots.axes(panels=2, size=(7.4, 2.9), width_ratios=[1.4, 1])
left.imshow(photo[::2, ::2])
left.set_axis_off()
right.scatter(*pixels[::60, :2].T, s=3, c=pixels[::60] / 255)
plots.centers(right, palette[:, :2], colored=False)
right.set(xlabel="red", ylabel="green", aspect="equal")
plots.show(
    left, "A cup of coffee, and its pixels as a curved cloud of colours with sixteen centres."
)

# %% [markdown]
# On the right are some of the pixels, placed by their red and green. They fill only a small part of
# the space: this photo has no use for a bright green. The sixteen centres have gone where the
# pixels are. They are our **palette**. We did not standardise, since all three channels measure
# brightness on one scale.
#
# ### Exercise: repaint it
#
# Give each pixel the colour of its centre, and roll the result back up into a picture.


# %% tags=["exercise"]
def repaint(palette, labels, height, width):
    """The picture, of shape (height, width, 3), with each pixel in its cluster's colour."""
    # BEGIN SOLUTION
    return palette[labels].reshape(height, width, 3)
    # END SOLUTION


check("repaint", repaint)

# %%
sixteen = palette[model.labels_].reshape(photo.shape)

panels = plots.photos({"the original": photo, "16 colours": sixteen}, width=8)
plots.show(
    panels[0], "The coffee in sixteen colours is much like the original, but its shading has bands."
)

# %% [markdown]
# From a distance you would hardly know. Look inside the cup, though: smooth shading has turned into
# bands.
#
# `quantize` does those same steps in one call, and so quickly that we can try a whole range of
# palettes.
#
# > **Predict.** How few colours will do before you can no longer tell what it is? And how many
# > before you cannot tell it from the original?

# %% tags=["explorer"]
small = photo[::2, ::2]
copies = {n: quantize(small, n).image for n in [2, 3, 4, 6, 8, 12, 16, 32, 64, 128, 256]}
ax = plots.photos({"": small}, width=4.2)


def show_colours(colours):
    ax.imshow(copies[colours], interpolation="nearest")
    return f"{colours} colours."


alt = "The cup of coffee, drawn like a poster in just four flat colours."
widgets.explore(ax, show_colours, alt, colours=(list(copies), 4))

# %% tags=["quiz"]
quiz("pixel-position")

# %% [markdown]
# ## Measure the damage
#
# Take the difference between the two pictures in every channel of every pixel, square it, and
# average. That is the **mean squared error**, and it is just $J$ divided by the number of values.
# People who work with pictures quote it on a logarithmic scale, as the **peak signal-to-noise
# ratio**:
#
# $$\text{PSNR} = 10 \log_{10} \frac{255^2}{\text{mean squared error}}$$
#
# Its unit is the decibel (dB), and higher is better. Halving the error adds 3 dB.
#
# ### Exercise: find the bug in the PSNR
#
# This is the formula, typed faithfully, and its answers are too kind, most of all to the worst
# copies. Both pictures are `uint8`. Try `np.array([20], np.uint8) ** 2` in a new cell.


# %% tags=["exercise"]
def psnr(original, copy):
    """The peak signal-to-noise ratio of two uint8 pictures, in decibels."""
    # BEGIN SOLUTION
    error = np.mean((original.astype(float) - copy) ** 2)
    # STARTER
    # error = np.mean((original - copy) ** 2)
    # END SOLUTION
    return 10 * np.log10(255**2 / error)


check("psnr", psnr)

# %% [markdown]
# Now we can hold a contest. The classic method is **median cut**: put a box round all the colours,
# split it into two halves with equal numbers of pixels, and keep splitting boxes until there are
# enough. Pillow, Python's picture library, offers it.

# %%
from skimage.metrics import peak_signal_noise_ratio

picture = Image.fromarray(photo)
for n in (4, 16, 64):
    median_cut = np.asarray(picture.quantize(n, Image.Quantize.MEDIANCUT).convert("RGB"))
    theirs, ours = peak_signal_noise_ratio(photo, median_cut), quantize(photo, n).psnr
    print(f"{n:2} colours: median cut {theirs:.0f} dB, k-means {ours:.0f} dB")

# %% [markdown]
# k-means wins each time, by a decibel or two, as it should: it is the one that is trying to lower
# this very error. Its weakness is that it cares about *pixels*, not about meaning. A tiny green
# light on a dashboard adds little to $J$, and may be painted over.
#
# ## Measure the saving
#
# With 64 colours, a pixel needs only its number in the palette: one byte instead of three.
# Tutorials conclude that the file shrinks to a third. But picture files are compressed already, so
# the only way to know is to write them. **PNG** keeps every pixel exactly, and can store a palette.
# **JPEG** throws away fine detail, and has no palette.
#
# > **Predict.** What will 64 colours do to the size of the PNG? And to the JPEG?


# %%
def kilobytes(image, kind):
    file = BytesIO()
    image.save(file, kind)
    return len(file.getvalue()) / 1000


result = quantize(photo, 64)
sizes = {
    "PNG, original": kilobytes(picture, "png"),
    "PNG, 64 colours": kilobytes(result.indexed, "png"),
    "JPEG, original": kilobytes(picture, "jpeg"),
    "JPEG, 64 colours": kilobytes(result.image, "jpeg"),
}
ax = plots.axes("file size (kB)", size=(6.0, 2.2))
ax.bar_label(ax.barh(list(sizes), list(sizes.values())), fmt=" %.0f")
ax.invert_yaxis()
plots.show(
    ax, "The PNG shrinks to about a fifth. The JPEG is smaller than both, and does not shrink."
)

for kind in ("PNG", "JPEG"):
    before, after = sizes[f"{kind}, original"], sizes[f"{kind}, 64 colours"]
    print(f"the {kind} {'shrinks' if after < before else 'grows'}")

# %% [markdown]
# The PNG does even better than a third, since flat patches of one colour compress well. The JPEG
# even *grows* a little. It is built for smooth shading, and we have replaced that with sharp little
# steps. And the plain JPEG was smaller than either PNG all along.
#
# So quantise when you need few colours, or must use PNG. To make a photograph small, use JPEG.

# %% tags=["quiz"]
quiz("jpeg-grows")

# %% [markdown]
# ## Your own photo
#
# Drag a photo into JupyterLab's file list, on the left, or use the upload arrow above that list.
# Put its name between the quotes below, or give the full path of any photo on this computer. JPEG,
# PNG and a phone's HEIC all work, at full size. (The `r` lets a Windows path keep its backslashes.
# If the path that you paste brings its own quotes, keep only one pair.)

# %%
my_photo = r""  # for example "holiday.jpg"
n_colors = 8

mine = quantize(my_photo or datasets.photo("cat"), n_colors)
ax = plots.photos({f"{len(mine.palette)} colours, {mine.psnr:.0f} dB": mine.image}, width=4.2)
plots.show(ax, "Your photo, or else a tabby cat, repainted in a few colours.")
if my_photo:
    print("Saved as", mine.save(f"{my_photo}.{n_colors}-colours.png"))

# %% [markdown]
# The new picture is saved beside the original, which is never touched. To take it away, right-click
# it in the file list and choose **Download**.

# %% tags=["quiz"]
quiz("reuse-palette")

# %% [markdown]
# ## Key points
#
# - A picture is a cloud of points in colour space. The centres are the palette, and the labels are
#   the new picture.
# - Here $J$ is the very thing that we care about, and $k$ is a budget.
# - PSNR is the mean squared error on a logarithmic scale. Convert `uint8` to float before you do
#   arithmetic.
# - Measure file sizes by writing files. Fewer colours help a PNG, and do not help a JPEG.
#
# ## Further reading
#
# - Pillow's
#   [`Image.quantize`](https://pillow.readthedocs.io/en/stable/reference/Image.html#PIL.Image.Image.quantize)
#   offers other methods. Given a `palette`, it also dithers, which hides bands by mixing dots.
# - The coffee was photographed by Rachel Michetti, and the cat by Stefan van der Walt.

import numpy as np
import pytest
from PIL import Image, ImageCms
from pillow_heif import from_pillow
from skimage.metrics import peak_signal_noise_ratio
from sklearn.cluster import KMeans

from kmeans_teach import datasets, quantize
from kmeans_teach.applications import images

CAT = datasets.photo("cat")[::2, ::2]


def greys(result):
    return np.asarray(result.image.convert("L")).ravel().tolist()


def test_small_grey_pictures():
    assert greys(quantize([[0, 10, 240, 250]], 2)) == [5, 5, 245, 245]
    deep = Image.fromarray(np.array([[0, 20000, 40000, 65535]], np.uint16))
    assert greys(quantize(deep)) == [0, 78, 156, 255]
    dark = Image.fromarray(np.array([[0, 200, 500]], np.uint16))
    with pytest.warns(UserWarning, match="nearly black"):
        assert greys(quantize(dark)) == [0, 1, 2]
    assert greys(quantize([[-0.01, 0.2, 1.02]])) == [0, 51, 255]


@pytest.mark.parametrize("picture", [CAT, CAT // 16, 120 + CAT // 40], ids=["cat", "dim", "flat"])
def test_it_matches_k_means_on_every_pixel(picture, tmp_path):
    result, pixels = quantize(picture), picture.reshape(-1, 3)
    model = KMeans(16, random_state=0).fit(pixels.astype(float))
    theirs = model.cluster_centers_.round().astype(np.uint8)[model.labels_]
    assert result.psnr > peak_signal_noise_ratio(pixels, theirs) - 0.1
    assert result.psnr == pytest.approx(peak_signal_noise_ratio(picture, np.asarray(result.image)))
    path = result.save(tmp_path / "out.png")
    with Image.open(path) as saved:
        assert (saved.mode, len(saved.getcolors())) == ("P", 16)
        assert np.array_equal(saved.convert("RGB"), result.image)
    assert f"{path.stat().st_size / 1000:.1f} kB" in repr(result)


def test_few_colours_come_back_unchanged():
    picture = Image.fromarray(CAT).quantize(9)
    result = quantize(picture)
    assert np.array_equal(result.image, picture.convert("RGB"))
    assert result.psnr == np.inf


@pytest.mark.parametrize("kind", ["rotated.jpg", "cmyk.jpg", "phone.heic"])
def test_the_picture_is_as_a_viewer_shows_it(kind, tmp_path):
    picture, path, exif = Image.fromarray(CAT), tmp_path / kind, Image.Exif()
    exif[0x0112] = 6
    if kind == "rotated.jpg":
        picture.rotate(90, expand=True).save(path, exif=exif, quality=95)
    elif kind == "cmyk.jpg":
        picture.convert("CMYK").save(path, quality=95)
    else:
        from_pillow(picture).save(path, quality=90)
    assert peak_signal_noise_ratio(CAT, np.asarray(quantize(path, 64).image)) > 30


@pytest.mark.parametrize("n_colors", [4, 256])
def test_transparent_pixels_use_no_colours(n_colors, tmp_path):
    picture = np.dstack([CAT, np.full(CAT.shape[:2], 255, np.uint8)])
    picture[:50] = 0, 255, 0, 0
    picture[50, :, 3] = 128
    result = quantize(picture, n_colors)
    assert result.palette[:, 1].max() < 220
    with Image.open(result.save(tmp_path / "out.png")) as saved:
        alpha = np.asarray(saved.convert("RGBA"))[..., 3]
    assert np.array_equal(alpha > 0, picture[..., 3] > 0)
    assert np.mean(alpha != picture[..., 3]) <= (0.005 if n_colors == 256 else 0)
    assert not np.asarray(quantize(picture[:50]).image)[..., 3].any()


def test_bad_files(tmp_path, monkeypatch):
    path = tmp_path / "cat.jpg"
    Image.fromarray(CAT).save(path)
    whole = path.read_bytes()
    for content, cause in [(b"", "empty"), (b"a,b", "not a picture"), (whole[:3000], "cut short")]:
        path.write_bytes(content)
        with pytest.raises(ValueError, match=cause):
            quantize(path)
    path.write_bytes(whole)
    monkeypatch.setattr(images, "MEGAPIXELS", 0.01)
    with pytest.raises(ValueError, match="at most"):
        quantize(path)


def test_other_frames_are_mentioned(tmp_path):
    first, *rest = (Image.new("RGB", (9, 9), color) for color in ("red", "blue", "green"))
    first.save(tmp_path / "film.gif", save_all=True, append_images=rest)
    assert "3 frames" in repr(quantize(tmp_path / "film.gif"))


def test_cmyk_with_a_profile_for_rgb(tmp_path):
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    Image.fromarray(CAT).convert("CMYK").save(path := tmp_path / "a.jpg", icc_profile=profile)
    result = quantize(path, 64)
    assert peak_signal_noise_ratio(CAT, np.asarray(result.image)) > 28
    for size in (path.stat().st_size, len(result.png)):
        assert f"{size / 1000:.1f} kB" in repr(result)

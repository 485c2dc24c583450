"""Plots and widgets, where a picture could be wrong without any error."""

import numpy as np
import pytest

from kmeans_teach import lloyd, plots, widgets
from kmeans_teach.widgets.stepping import frames_of


def test_each_voronoi_cell_holds_the_points_nearest_to_its_centre():
    rng = np.random.default_rng(0)
    centers, points, ax = rng.random((9, 2)), rng.random((500, 2)), plots.axes()
    plots.voronoi(ax, centers)
    inside = np.array([cell.get_path().contains_points(points) for cell in ax.patches])
    nearest = np.linalg.norm(points - centers[:, None], axis=2).argmin(axis=0)
    assert (inside == (nearest == np.arange(9)[:, None])).all()


def test_the_frames_alternate_assign_and_update():
    X = np.c_[[0.0, 2, 9]]
    frames = frames_of(X, lloyd(X, [[0], [2]]))
    assert [frame.inertia for frame in frames[1:]] == [49, 24.5, 16.25, 2, 2]
    assert "1 point switches" in frames[3].story
    assert "the run is over" in frames[5].story


def test_dragging_scores_the_centres_and_remembers_the_lowest():
    game = widgets.drag_centers([[0, 0], [6, 8], [20, 0]], [[0, 0], [20, 0]], to_beat=60)
    assert "J = 100. The score to beat is 60. You are 40 above it." in game.screen.caption
    game.screen.handles = [[3, 4], [20, 0]]
    assert "J = 50. The score to beat is 60. You are ahead by 10!" in game.screen.caption
    game.toolbar.children[-1].click()
    assert game.screen.caption.startswith("J = 100")
    assert game.screen.caption.endswith("lowest so far: 50.")


def test_an_explorer_recovers_from_an_error_with_nothing_left_over():
    ax = plots.axes()

    def draw(n):
        ax.plot(n / 3, 0.5, "o", color="red")
        return f"{1 / n}"

    explorer = widgets.explore(ax, draw, "A dot.", n=[1, 0, 2])
    first = explorer.screen.frame
    explorer.controls["n"].value = 0
    assert "ZeroDivisionError" in explorer.screen.error
    explorer.controls["n"].value = 1
    assert (explorer.screen.error, explorer.screen.frame) == ("", first)


def test_more_than_two_columns_cannot_be_stepped_through():
    with pytest.raises(ValueError, match="3 columns"):
        widgets.step_through(np.eye(3), lloyd(np.eye(3), np.eye(3)))


def test_no_two_clusters_share_a_colour():
    assert len({plots.color(j) for j in range(60)}) == 60

"""A small, tested k-means, written to be read. It serves the kmeans-teach course."""

from typing import TYPE_CHECKING

from ._lazy import exports

if TYPE_CHECKING:
    from .applications.anomalies import detect_anomalies as detect_anomalies
    from .applications.colors import quantize as quantize
    from .applications.documents import cluster_documents as cluster_documents
    from .applications.tables.reading import read_table as read_table
    from .applications.tables.segments import segment as segment
    from .estimators import BreathingKMeans as BreathingKMeans
    from .estimators import KMeans as KMeans
    from .estimators import MiniBatchKMeans as MiniBatchKMeans
    from .functions import kmeans_plus_plus as kmeans_plus_plus
    from .functions import lloyd as lloyd
    from .functions import nearest as nearest
    from .functions import optimal_1d as optimal_1d
    from .selection.choice import choose_k as choose_k
    from .selection.gap import gap_statistic as gap_statistic
    from .selection.silhouette import silhouette_samples as silhouette_samples
    from .selection.silhouette import silhouette_score as silhouette_score
    from .selection.stability import stability as stability

__all__, __getattr__ = exports(
    __name__,
    {
        "estimators": "KMeans BreathingKMeans MiniBatchKMeans",
        "functions": "lloyd nearest kmeans_plus_plus optimal_1d",
        "selection.choice": "choose_k",
        "selection.gap": "gap_statistic",
        "selection.silhouette": "silhouette_samples silhouette_score",
        "selection.stability": "stability",
        "applications.tables.reading": "read_table",
        "applications.tables.segments": "segment",
        "applications.colors": "quantize",
        "applications.anomalies": "detect_anomalies",
        "applications.documents": "cluster_documents",
    },
)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})

"""A study as one HTML file that needs no network and runs no script, and its tables as CSV."""

import base64
import io
import zipfile

import pandas as pd
from jinja2 import Environment, FileSystemLoader

from tdd_core.charts.scores import of_study_table
from tdd_core.corpus.export import to_csv
from tdd_core.paths import ASSETS
from tdd_core.study import Study

CAPTIONS = {
    "preparation": "What each step did",
    "topic-scores": "Scores with and without keywords",
    "topic-keyword-curve": "Scores as more top words go",
    "topic-classes": "Precision, recall and F1 for each topic",
    "topic-confusion": "Confusion matrices",
    "sentiment-scores": "Scores, unbalanced and balanced",
    "sentiment-classes": "Precision, recall and F1 for each sentiment",
    "sentiment-confusion": "Confusion matrices",
    "cluster-scores": "Scores against the topics",
    "cluster-classes": "Precision, recall and F1 for each topic",
    "table-8": "Each scenario beside the paper's",
    "generated-classifiers": "Classifiers",
    "generated-clusters": "Clustering, before and after",
}
_SPELLINGS = {
    "log bin": "log-bin",
    "mean bin": "mean-bin",
    "mse": "MSE",
    "f1": "F1",
    "kl tdc": "KL-TDC",
    "b to g": "B:G",
    "p value": "p",
    "auc": "AUC",
    "type token": "type-token",
    "ari": "ARI",
    "nmi": "NMI",
    "paper": "paper's",
}


def column_title(column: object) -> str:
    """A column's name, for people.

    >>> [column_title(name) for name in ("macro_f1", "paper_b_to_g", "variance")]
    ['Macro F1', "Paper's B:G", 'Variance']
    """
    words = f" {str(column).replace('_', ' ')} "
    for short, spelt in _SPELLINGS.items():
        words = words.replace(f" {short} ", f" {spelt} ")
    return words[1:-1] if len(words) == 3 else words[1].upper() + words[2:-1]


def html_report(study: Study) -> bytes:
    pages = Environment(loader=FileSystemLoader(ASSETS), autoescape=True)
    page = pages.get_template("report.html").render(
        study=study, captions=CAPTIONS, markup=_markup, picture=_picture, csv=_csv_link
    )
    return page.encode()


def zipped_tables(study: Study) -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, table in study.tables.items():
            archive.writestr(f"{name}.csv", to_csv(table))
    return file.getvalue()


def _markup(table: pd.DataFrame) -> str:
    """Pandas escapes every cell."""
    titled = table.rename(columns=column_title)
    return titled.to_html(index=False, border=0, na_rep="", float_format="{:.3f}".format)


def _picture(name: str, table: pd.DataFrame) -> str:
    from vl_convert import vegalite_to_svg

    if (figure := of_study_table(name, table)) is None:
        return ""
    chart = figure.properties(width=560).configure_view(stroke=None).to_dict()
    return _data_link("image/svg+xml", vegalite_to_svg(chart, allowed_base_urls=[]).encode())


def _csv_link(table: pd.DataFrame) -> str:
    return _data_link("text/csv", to_csv(table))


def _data_link(kind: str, data: bytes) -> str:
    return f"data:{kind};base64,{base64.b64encode(data).decode()}"

"""The figures that the KL-TDC paper printed: a reference, never an expected value."""

# The two classes' mean F1 in its Tables 2 and 4, for SVM, naive Bayes and logistic regression.
MACRO_F1 = {
    "with keywords": (0.985, 0.995, 0.985),
    "without keywords": (0.82, 0.825, 0.82),
    "Unbalanced": (0.66, 0.61, 0.655),
    "Equal topics": (0.625, 0.625, 0.625),
}
# Tables 5 to 7. Its larger topic held 76% of the posts.
ACCURACY = {"hierarchical": 0.73, "kmeans": 0.55, "ica": 0.74}
# Table 8: posts, KL-TDC of the generated posts, the baseline, and B:G.
SCENARIOS = {
    "Vaccine": (9036, 0.079, 0.016, 0.195),
    "Market": (2897, 0.082, 0.047, 0.58),
    "Positive": (883, 0.058, 0.089, 1.55),
    "Negative": (521, 0.077, 0.072, 0.94),
}

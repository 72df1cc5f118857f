"""`knn exam`: fresh papers, their keys, and question pools for an LMS."""

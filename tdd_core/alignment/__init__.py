"""Do two sets of posts come from the same distribution?"""

"""Make the whole site from its documents: pages, links, feeds, checks and publishing."""

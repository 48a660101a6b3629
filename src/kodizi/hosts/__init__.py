"""Adapters. Each supplies the pages, their order and their addresses, and publishes files."""

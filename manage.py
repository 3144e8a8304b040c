#!/usr/bin/env python3
from charforge.cli import manage

if __name__ == "__main__":
    manage()

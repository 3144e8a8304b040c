#!/usr/bin/env python3
from charforge.cli import main

if __name__ == "__main__":
    main()

#!/usr/bin/env python3
import sys

from django.core.management import execute_from_command_line

from musterhall.startup import start_django

if __name__ == "__main__":
    start_django()
    execute_from_command_line(sys.argv)

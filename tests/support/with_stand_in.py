"""Musterhall's command line, with one push service: a stand-in. Each web process imports this again."""

import os
import re

from hall.notifications import push_services
from musterhall.cli import main

push_services.HOSTS = [re.escape(os.environ["STAND_IN_HOST"])]

if __name__ == "__main__":
    main()

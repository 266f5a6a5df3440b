import os

import pytest


@pytest.fixture(autouse=True, scope="session")
def _leave_the_users_store_alone(tmp_path_factory):
    os.environ["WORLDWALKER_STORE"] = str(tmp_path_factory.mktemp("store"))

from typing import Annotated

import pytest
from pydantic import Field, TypeAdapter, ValidationError

from rolls.messages import complaint_about


@pytest.mark.parametrize(("least", "items"), [(1, "1 item"), (2, "2 items")])
def test_a_list_that_is_too_short_counts_its_items(least, items):
    with pytest.raises(ValidationError) as invalid:
        TypeAdapter(Annotated[list[int], Field(min_length=least)]).validate_python([])

    complaint = complaint_about("Dice", invalid.value.errors()[0])

    assert complaint == f"Dice is too short: the least is {items}."

import pytest
from machine import lacks

from torquewrench.models import MachineError
from torquewrench.xr.render import offscreen_context


@pytest.fixture(scope="module")
def ctx():
    """A context to each module, since other tests make their own current."""
    try:
        context = offscreen_context()
    except MachineError as error:
        lacks(str(error))
    yield context
    assert context.error == "GL_NO_ERROR"
    context.release()

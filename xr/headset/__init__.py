"""The OpenXR back end. Its modules load pyopenxr and OpenGL, so this one imports none of them."""

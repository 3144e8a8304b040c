"""The viewsets. A module's name is its heading in the API's docs."""

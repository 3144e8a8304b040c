"""A campaign's or a character's file as it arrives in a request."""

from charforge.core.uploads import DocumentInput, File, FileInput
from charforge.importexport.files.reading import MOST_BYTES


class ExportedFileInput(DocumentInput):
    """A file that charforge exported, as it is."""

    most_bytes = MOST_BYTES


class ExportedFileUpload(FileInput):
    most_bytes = MOST_BYTES
    file: File

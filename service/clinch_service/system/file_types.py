"""The media types of the pages' files.

`mimetypes` would ask the machine, and Windows' registry often calls a script plain text. A browser
refuses to run that, which leaves every page blank.
"""

FILE_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript",
    ".css": "text/css",
    ".json": "application/json",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
}

"""Checks real answers against the OpenAPI document, so that no key goes undescribed."""

import re

import jsonschema_rs


class Document:
    def __init__(self, document):
        self._components = _closed(document["components"])
        self._operations = [
            (method.upper(), re.compile(re.sub(r"\{\w+\}", "[^/]+", path)), operation["responses"])
            for path, operations in document["paths"].items()
            for method, operation in operations.items()
        ]
        self._validators = {}

    def check(self, response):
        request = response.request
        for method, path, answers in self._operations:
            if method == request.method and path.fullmatch(request.url.path):
                faults = list(self._faults(answers, response))
                assert not faults, f"{method} {request.url.path} is not as described: {faults[:3]}"
                return

    def _faults(self, answers, response):
        answer = answers.get("default" if response.is_error else str(response.status_code))
        media_type = response.headers.get("content-type", "").partition(";")[0]
        if answer is None or media_type not in answer.get("content", [""]):
            yield f"{response.status_code} with {media_type}"
        elif media_type.endswith("json"):
            response.read()
            validator = self._validator(answer["content"][media_type]["schema"])
            for error in validator.iter_errors(response.json()):
                yield f"{error.instance_path}: {error.message[:500]}"

    def _validator(self, schema):
        if (key := str(schema)) not in self._validators:
            whole = {**_closed(schema), "components": self._components}
            self._validators[key] = jsonschema_rs.Draft202012Validator(whole, validate_formats=True)
        return self._validators[key]


def _closed(schema):
    """The document leaves room for a later release's keys. Today's must all be declared."""
    if isinstance(schema, list):
        return [_closed(each) for each in schema]
    if not isinstance(schema, dict):
        return schema
    shut = {"additionalProperties": False} if "properties" in schema else {}
    return shut | {key: _closed(value) for key, value in schema.items()}

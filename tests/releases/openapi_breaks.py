"""What a program written against one OpenAPI document can no longer do under a later one."""

from dataclasses import dataclass

_WORDS = {"title", "description", "examples", "example", "deprecated", "discriminator"}
_UPPER = {"maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties"}
_LOWER = {"minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties"}
_PARTS = ("items", "additionalProperties")
_STRUCTURE = {"type", "enum", "default", "properties", "required", *_PARTS}


def breaks(old, new):
    """Each break in a line that says where it is. A document that has only grown has none."""
    return list(_Documents(old, new).breaks())


@dataclass
class _Documents:
    old: dict
    new: dict

    def breaks(self):
        was, now = (each["components"].get("securitySchemes", {}) for each in (self.old, self.new))
        yield from (f"the sign-in by {name} is lost" for name in was if name not in now)
        for path, operations in self.old["paths"].items():
            for method, was in operations.items():
                at = f"{method.upper()} {path}"
                if now := self.new["paths"].get(path, {}).get(method):
                    yield from self._parameters(was, now, at)
                    yield from self._body(was, now, f"{at} body")
                    yield from self._answers(was, now, at)
                else:
                    yield f"{at}: is lost"

    def _parameters(self, was, now, at):
        was, now = (
            {f"{each['in']} {each['name']}": each for each in operation.get("parameters", [])}
            for operation in (was, now)
        )
        for name in was:
            if name in now:
                yield from self._schema(was[name]["schema"], now[name]["schema"], f"{at} {name}")
            else:
                yield f"{at} {name}: is lost"
        for name in now:
            if now[name].get("required") and not was.get(name, {}).get("required"):
                yield f"{at} {name}: is newly required"

    def _body(self, was, now, at):
        was, now = was.get("requestBody", {}), now.get("requestBody", {})
        if now.get("required") and not was.get("required"):
            yield f"{at}: is newly required"
        yield from self._content(was, now, at, answer=False)

    def _answers(self, was, now, at):
        for status, answer in was["responses"].items():
            if later := now["responses"].get(status):
                yield from self._content(answer, later, f"{at} {status}", answer=True)
            else:
                yield f"{at} {status}: is lost"

    def _content(self, was, now, at, *, answer):
        for media, content in was.get("content", {}).items():
            if (later := now.get("content", {}).get(media)) is not None:
                yield from self._schema(content["schema"], later.get("schema", {}), at, answer)
            elif content["schema"] or not answer:
                # FastAPI puts an empty JSON schema on any answer of which it was told nothing.
                yield f"{at}: {media} is lost"

    def _schema(self, was, now, at, answer=False):
        """A request must take all that it took. An answer must keep all that it promised."""
        before, after = list(_forms(was, self.old)), list(_forms(now, self.new))
        if answer and {} in before:
            return
        default = now.get("default")
        if isinstance(default, dict) and isinstance(was.get("default"), dict):
            # An object's default gains a key with each field that the object gains.
            default = {key: default[key] for key in default.keys() & was["default"].keys()}
        if not answer and was.get("default") not in (None, default):
            yield f"{at}: the default is no longer {was['default']!r}"
        for form in before:
            tries = [list(self._form(form, each, at, answer)) for each in after]
            alike = [found for found, each in zip(tries, after, strict=True) if _alike(form, each)]
            yield from min(alike or tries, key=len)
        for form in after if answer else ():
            if form.get("type") not in {each.get("type") for each in before}:
                yield f"{at}: may now be {form.get('type', 'anything')}"

    def _form(self, was, now, at, answer):
        if not answer and not now:
            return
        if not _alike(was, now):
            yield f"{at}: can no longer be {was.get('type', 'anything')}"
            return
        if "enum" in now:
            if "enum" not in was and not answer:
                yield f"{at}: is narrowed to {now['enum']}"
            yield from (f"{at}: {v!r} is lost" for v in was.get("enum", ()) if v not in now["enum"])
        if not answer:
            yield from _narrowed(was, now, at)
        yield from self._fields(was, now, at, answer)

    def _fields(self, was, now, at, answer):
        for name, field in was.get("properties", {}).items():
            if (later := now.get("properties", {}).get(name)) is None:
                yield f"{at}.{name}: is lost"
            else:
                yield from self._schema(field, later, f"{at}.{name}", answer)
        before, after = set(was.get("required", ())), set(now.get("required", ()))
        for name in sorted(before - after if answer else after - before):
            yield f"{at}.{name}: {'may now be absent' if answer else 'is newly required'}"
        for part in _PARTS:
            # Left out or true, it allows anything. False allows nothing.
            earlier, later = (
                {} if (p := each.get(part, True)) is True else p for each in (was, now)
            )
            if earlier is False or not (earlier or later != {}):
                continue
            if later is not False:
                yield from self._schema(earlier, later, f"{at}[]", answer)
            elif earlier or not answer:
                yield f"{at}: no longer has room for other keys"


def _forms(schema, document):
    """The forms that a value may take, each of one type, with references followed."""
    schema = {key: value for key, value in schema.items() if key not in {*_WORDS, "default"}}
    if reference := schema.pop("$ref", None):
        named = document["components"]["schemas"][reference.rpartition("/")[2]]
        yield from _forms(named | schema, document)
    elif choices := schema.pop("anyOf", None) or schema.pop("oneOf", None):
        for choice in choices:
            yield from _forms(choice | schema, document)
    elif isinstance(schema.get("type"), list):
        for each in schema["type"]:
            yield from _forms(schema | {"type": each}, document)
    elif "const" in schema:
        yield {"enum": [schema.pop("const")], **schema}
    else:
        yield schema


def _alike(was, now):
    types = (was.get("type"), now.get("type"))
    return types[0] == types[1] or types == ("integer", "number")


def _narrowed(was, now, at):
    """A keyword that is not known here counts as narrowing if it is new or has changed."""
    for key in sorted(now.keys() - _STRUCTURE):
        if key in was and key in _UPPER | _LOWER:
            narrower = now[key] < was[key] if key in _UPPER else now[key] > was[key]
        else:
            narrower = now[key] != was.get(key)
        if narrower:
            yield f"{at}: is narrowed by {key} {now[key]!r}"

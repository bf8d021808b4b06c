"""The API's own pages. The reference is drawn from the schema, so the two cannot differ."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_safe
from drf_spectacular.generators import SchemaGenerator

Schema = Mapping[str, Any]


@dataclass(frozen=True)
class Part:
    name: str
    kind: str
    is_required: bool
    description: str


@dataclass(frozen=True)
class Route:
    group: str
    method: str
    path: str
    description: str
    statuses: list[str]
    body: list[Part]
    answer: list[Part]


@require_safe
def reference(request: HttpRequest) -> HttpResponse:
    return render(request, "api_reference.html", {"routes": _routes()})


@csrf_exempt
def no_such_route(request: HttpRequest) -> HttpResponse:
    detail = "There is no such route. Routes end with a slash, and /api/v1/ lists them."
    return JsonResponse({"detail": detail}, status=404)


@cache
def _routes() -> list[Route]:
    schema: Any = SchemaGenerator().get_schema(public=True)  # type: ignore[no-untyped-call]
    named = schema["components"]["schemas"]

    def parts_of(message: Schema) -> list[Part]:
        content: Schema = next(iter(message.get("content", {}).values()), {})
        return list(_parts(content.get("schema", {}), named))

    routes = []
    for path, operations in schema["paths"].items():
        for method, operation in operations.items():
            statuses = [status for status in operation["responses"] if status.startswith("2")]
            body, answer = (
                parts_of(operation.get("requestBody", {})),
                parts_of(operation["responses"][statuses[0]]),
            )
            about = operation.get("description", "")
            routes.append(Route(operation["tags"][0], method.upper(), path, about, statuses, body, answer))
    return sorted(routes, key=lambda route: route.group)


def _parts(schema: Schema, named: Schema, prefix: str = "") -> Iterator[Part]:
    schema = _resolved(schema, named)
    for name, field in schema.get("properties", {}).items():
        field = _resolved(field, named)
        kind = " | ".join(map(str, field.get("enum", ()))) or field.get("format") or field.get("type", "any")
        yield Part(prefix + name, kind, name in schema.get("required", ()), field.get("description", ""))
        yield from _parts(field.get("items", field), named, f"{prefix}{name}{'[]' * ('items' in field)}.")


def _resolved(schema: Schema, named: Schema) -> Schema:
    reference = schema.get("allOf", [schema])[0].get("$ref")
    return named[reference.rpartition("/")[2]] if reference else schema

"""What the OpenAPI schema says of every route."""

from typing import Any

from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import OpenApiParameter

_REFUSAL = {
    "description": "Refused, and nothing was changed: 400 for what was sent, 401 or 403 for who sent it, "
    "404, or 409 for the state that the event is in.",
    "content": {
        "application/json": {
            "schema": {
                "type": "object",
                "required": ["detail"],
                "properties": {
                    "detail": {"type": "string"},
                    "field": {"type": "string"},
                    "warnings": {"type": "array", "items": {"type": "string"}},
                },
            }
        }
    },
}
PAGED = [OpenApiParameter("page", int, description="Follow `next` rather than counting pages.")]


class RouteSchema(AutoSchema):
    """Routes are named for their views and grouped by module, which makes readable generated clients."""

    def get_tags(self) -> list[str]:
        return [type(self.view).__module__.rpartition(".")[2]]

    def get_operation_id(self) -> str:
        return f"{self.method.lower()}_{type(self.view).__name__}"

    def get_operation(self, *args: Any, **kwargs: Any) -> dict[str, Any] | None:
        operation = super().get_operation(*args, **kwargs)
        if operation:
            operation["responses"]["4XX"] = _REFUSAL
            # Whether a token is needed can depend on the event, so each route's description says.
            operation["security"] = [{"bearer": []}, {}]
        return operation

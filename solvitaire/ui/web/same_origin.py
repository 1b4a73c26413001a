"""Refuses cross-site requests, since any site that the user visits can make the browser call a local port."""

from fastapi.responses import JSONResponse
from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

HOSTS = ("127.0.0.1", "localhost")

HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",  # The page must match the server after an upgrade.
}


class SameOriginMiddleware:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        reason = _objection(Headers(scope=scope)) if scope["type"] == "http" else None
        respond = JSONResponse({"detail": reason}, 403) if reason else self.app
        await respond(scope, receive, send_with_headers)


def _objection(headers: Headers) -> str | None:
    host = headers.get("host", "")
    if host.partition(":")[0] not in HOSTS:  # Against DNS rebinding.
        return f"the table answers only as {' or '.join(HOSTS)}"
    own = f"http://{host}"
    if headers.get("origin", own) != own or headers.get("sec-fetch-site", "none") not in (
        "none",
        "same-origin",
    ):
        return "the table refuses requests from other sites; type its address into the browser"
    return None

"""Routes. A handler's signature says what it needs, which both enforces and documents it.

| A parameter | Is given |
|---|---|
| named as a `{placeholder}` of the path | that part of the path |
| named `query` | the query, read into its struct |
| named `body` | the JSON body, read into its struct |
| of the type `Annotated[T, From(function)]` | what that function returns, by these same rules |
| of the type `Request` | the request |
| of any other class | the node's one object of that class, such as its `Database` |

They are worked out from left to right, except that a login comes first. A handler returns a struct,
None if there is nothing to tell, or a `Json[T]` or other response of its own making.

A handler's docstring is public: the OpenAPI document and the page `/api` show it.
"""

from collections.abc import Awaitable, Callable, Collection, Sequence
from dataclasses import dataclass, field
from inspect import getdoc, iscoroutinefunction, signature
from types import NoneType
from typing import Annotated, Any, NamedTuple, TypeVar, cast, get_args, get_origin, get_type_hints

from msgspec import Struct, defstruct
from msgspec.structs import fields
from starlette.requests import HTTPConnection, Request
from starlette.responses import Response
from starlette.routing import Route, compile_path

from minearena.web.json_api import Done, Json, json_response, read_body
from minearena.web.query import query_reader

Service = TypeVar("Service")
Handler = TypeVar("Handler", bound=Callable[..., Awaitable[object]])
_Getter = Callable[[Any], Awaitable[Any]]
# Comes before every operation, which it finds in `request.state.operation`, and may refuse.
Guard = Callable[[Request], Awaitable[None]]


class Services:
    """The objects that a route can ask for by their class."""

    def __init__(self, *objects: object) -> None:
        self._by_class = {type(each): each for each in objects}

    def add(self, kind: type[Service], service: Service) -> None:
        self._by_class[kind] = service

    def __getitem__(self, kind: type[Service]) -> Service:
        return cast(Service, self._by_class[kind])

    def __contains__(self, kind: type) -> bool:
        return kind in self._by_class


class From(NamedTuple):
    function: Callable[..., object]
    # Whether the function turns a stranger away with a 401.
    login: bool = False


@dataclass
class Needs:
    """All that a handler asks for, itself or by way of other functions."""

    login: bool = False
    body: type | None = None
    query: type[Struct] | None = None
    services: set[type] = field(default_factory=set)


class Operation(Route):
    """A route of the API, with all that the OpenAPI document says of it."""

    def __init__(
        self,
        address: str,
        handler: Callable[..., Awaitable[object]],
        summary: str,
        gives: Sequence[type | str] = (),
    ) -> None:
        self.address = address
        self.method, path = address.split()
        self.summary = summary
        self.description = getdoc(handler)
        # The folder of its handler, which is its feature.
        self.tag = handler.__module__.split(".")[-2]
        self.gives = gives or _answer_of(handler)
        self._call, self.needs = bind(handler, compile_path(path)[2])
        super().__init__(path, self._answer, methods=[self.method], name=handler.__name__)

    async def _answer(self, request: Request) -> Response:
        if (guard := request.app.state.guard) is not None:
            request.state.operation = self
            await guard(request)
        answer = await self._call(request)
        if isinstance(answer, Response):
            return answer
        return json_response(Done() if answer is None else answer)


class Routes(list[Operation]):
    """A feature's routes, which are tried in the order in which they were added."""

    def add(
        self, address: str, summary: str, *, gives: Sequence[type | str] = ()
    ) -> Callable[[Handler], Handler]:
        """`address` is a method and a path.

        `gives` is for a handler that returns a plain `Response`: it lists structs, or media types
        for what is not JSON.
        """

        def decorate(handler: Handler) -> Handler:
            self.append(Operation(address, handler, summary, gives))
            return handler

        return decorate


def bind(function: Callable[..., Any], placeholders: Collection[str] = ()) -> tuple[_Getter, Needs]:
    """The function as one that takes only the request."""
    hints = get_type_hints(function, include_extras=True)
    needs = Needs()
    logins: dict[str, _Getter] = {}
    others: dict[str, _Getter] = {}
    for name in signature(function).parameters:
        getter, own = _parameter(name, hints[name], placeholders)
        (logins if own.login else others)[name] = getter
        needs.login |= own.login
        needs.body, needs.query = own.body or needs.body, own.query or needs.query
        needs.services |= own.services
    getters, is_async = logins | others, iscoroutinefunction(function)

    async def call(request: HTTPConnection) -> Any:
        result = function(**{name: await get(request) for name, get in getters.items()})
        return await result if is_async else result

    return call, needs


def _parameter(name: str, hint: Any, placeholders: Collection[str]) -> tuple[_Getter, Needs]:
    if get_origin(hint) is Annotated:
        kind, source = get_args(hint)
        getter, needs = bind(source.function, placeholders)
        needs.login |= source.login
        needs.body = kind if name == "body" else needs.body
        return getter, needs
    if name in placeholders:
        return _at_once(lambda request: request.path_params[name]), Needs()
    if name == "query":
        read = query_reader(hint)
        return _at_once(lambda request: read(request.query_params)), Needs(query=hint)
    if name == "body":
        return lambda request: read_body(request, hint), Needs(body=hint)
    if hint in (Request, HTTPConnection):
        return _at_once(lambda request: request), Needs()
    return _at_once(lambda request: request.app.state.services[hint]), Needs(services={hint})


def _at_once(get: Callable[[HTTPConnection], object]) -> _Getter:
    async def getter(request: HTTPConnection) -> object:
        return get(request)

    return getter


def _answer_of(handler: Callable[..., object]) -> tuple[type, ...]:
    answer = get_type_hints(handler)["return"]
    if answer is Response:
        raise TypeError(f"The route of {handler.__name__} needs `gives`.")
    if get_origin(answer) is Json:
        return get_args(answer)
    return (Done if answer is NoneType else answer,)


def joined(name: str, *structs: type) -> type:
    """The type of an answer that is put together from several structs."""
    parts: list[Any] = [
        (each.name, each.type) if each.required else (each.name, each.type, None)
        for struct in structs
        for each in fields(struct)
    ]
    return defstruct(name, parts, kw_only=True)

"""A mypy plugin that checks the names and types of the fields given to change a struct.

`msgspec.structs.replace`, `Fighter.set` and `Fighter.mark` are declared with `**changes: Any`,
since Python's types cannot say "any of this class's fields". This gives each call that signature.
A name that is only known as a `str` is left to msgspec, which raises TypeError for a wrong one.
"""

from collections.abc import Callable
from functools import partial, reduce

from mypy.errorcodes import CALL_ARG
from mypy.meet import meet_types
from mypy.nodes import ARG_NAMED_OPT, ARG_POS, ARG_STAR2, CallExpr, DictExpr
from mypy.plugin import FunctionSigContext, MethodSigContext, Plugin
from mypy.subtypes import find_member
from mypy.typeops import try_getting_str_literals
from mypy.types import (
    AnyType,
    CallableType,
    FunctionLike,
    Instance,
    Type,
    TypeOfAny,
    TypeVarType,
    UnionType,
    get_proper_type,
)

REPLACE = "msgspec.structs.replace"
METHODS = {"rules.play.Fighter.set": "sheet", "rules.play.Fighter.mark": "actor"}
"""Each method, and the attribute that holds the struct it changes."""


class StructChanges(Plugin):
    def get_function_signature_hook(
        self, fullname: str
    ) -> Callable[[FunctionSigContext], FunctionLike] | None:
        return _replace if fullname == REPLACE else None

    def get_method_signature_hook(
        self, fullname: str
    ) -> Callable[[MethodSigContext], FunctionLike] | None:
        return partial(_method, METHODS[fullname]) if fullname in METHODS else None


def _replace(ctx: FunctionSigContext) -> CallableType:
    if len(ctx.args[0]) != 1:
        return ctx.default_signature
    return _taking_fields(ctx, ctx.api.get_expression_type(ctx.args[0][0]))


def _method(attribute: str, ctx: MethodSigContext) -> CallableType:
    owner = get_proper_type(ctx.type)
    struct = find_member(attribute, owner, owner) if isinstance(owner, Instance) else None
    return _taking_fields(ctx, struct)


def _taking_fields(ctx: FunctionSigContext | MethodSigContext, struct: Type | None) -> CallableType:
    """The usual signature, with the struct's fields in place of `**changes`."""
    usual, fields, call = ctx.default_signature, _fields(struct), ctx.context
    if fields is None or not isinstance(call, CallExpr):
        return usual
    rest: list[Type] = []
    if ARG_STAR2 in call.arg_kinds:
        # mypy would try an unpacked value against every field, so only those named are declared.
        for name in _names_given(ctx, call):
            if name not in fields:
                message = f'Unexpected keyword argument "{name}" for "{usual.name}"'
                ctx.api.fail(message, call, code=CALL_ARG)
        fields = {name: kind for name, kind in fields.items() if name in call.arg_names}
        rest = [AnyType(TypeOfAny.explicit)]
    own = usual.arg_types[:-1]
    return usual.copy_modified(
        arg_types=[*own, *fields.values(), *rest],
        arg_names=[*[None] * len(own), *fields, *[None] * len(rest)],
        arg_kinds=[ARG_POS] * len(own) + [ARG_NAMED_OPT] * len(fields) + [ARG_STAR2] * len(rest),
    )


def _names_given(ctx: FunctionSigContext | MethodSigContext, call: CallExpr) -> list[str]:
    """The call's keywords, and the keys of a `**{...}` that are literals or typed as such."""
    names = [name for name in call.arg_names if name]
    for argument, kind in zip(call.args, call.arg_kinds, strict=True):
        if kind == ARG_STAR2 and isinstance(argument, DictExpr):
            for key in (key for key, _ in argument.items if key):
                names += try_getting_str_literals(key, ctx.api.get_expression_type(key)) or ()
    return names


def _fields(struct: Type | None) -> dict[str, Type] | None:
    """A struct's fields, or those that a union's members share. None if they cannot be known."""
    match proper := get_proper_type(struct):
        case TypeVarType():
            return _fields(proper.upper_bound)
        case UnionType():
            known = [each for each in map(_fields, proper.items) if each is not None]
            return reduce(_shared, known) if known else None
        case Instance() if proper.type.has_base("msgspec.Struct"):
            declared = proper.type.metadata.get("dataclass", {}).get("attributes", ())
            members = {each["name"]: find_member(each["name"], proper, proper) for each in declared}
            return {name: kind for name, kind in members.items() if kind is not None}
    return None


def _shared(one: dict[str, Type], other: dict[str, Type]) -> dict[str, Type]:
    return {name: meet_types(kind, other[name]) for name, kind in one.items() if name in other}


def plugin(version: str) -> type[Plugin]:
    return StructChanges

"""Named fields that Python hands to compiled code by address, which takes almost no time.

numba's own `StructRef` holds them and frees them. It is not passed itself, because numba
then counts a reference at every use of a field, and that adds up over many small nodes.
"""

from typing import Any, ClassVar, Self, get_type_hints

from numba import extending, types
from numba.core.imputils import impl_ret_borrowed
from numba.core.typing.templates import AttributeTemplate
from numba.experimental import structref

from .compiling import allocating


@structref.register
class OwnerType(types.StructRef):
    pass


class Owner(structref.StructRefProxy):
    pass


class AddressType(types.Type):
    """What compiled code knows of a `Struct`."""

    def __init__(self, owner: OwnerType) -> None:
        self.owner = owner
        super().__init__(f"address of {owner}")


class Struct(int):
    """The address of some fields, each annotated with its numba type. It takes one subclass."""

    _numba_type_: ClassVar[AddressType]

    def __init_subclass__(cls) -> None:
        hints = get_type_hints(cls, include_extras=True)
        fields = {name: hint.__metadata__[0] for name, hint in hints.items() if name[0] != "_"}
        structref.define_proxy(Owner, OwnerType, list(fields))
        cls._numba_type_ = AddressType(OwnerType(list(fields.items())))

    def __new__(cls, **fields: Any) -> Self:
        wanted = cls._numba_type_.owner
        owner = own(*[fields[name] for name in wanted.field_dict])
        if owner._numba_type_ != wanted:  # compiled code takes this on trust
            raise TypeError(f"The fields have the wrong types: {owner._numba_type_}")
        struct = super().__new__(cls, owner._meminfo.data)
        vars(struct)["owner"] = owner
        return struct


@allocating
def own(*fields: Any) -> Any:
    return Owner(*fields)


extending.register_model(AddressType)(extending.models.OpaqueModel)
extending.typeof_impl.register(Struct)(lambda struct, _: struct._numba_type_)


@extending.unbox(AddressType)
def read_address(kind: AddressType, struct: Any, c: Any) -> Any:
    python, builder = c.pyapi, c.builder
    given = python.get_type(struct)
    for number in ("PyLong_Type", "PyBool_Type"):  # these would pass for an address, and crash
        with builder.if_then(builder.icmp_unsigned("==", given, python.get_c_object(number))):
            python.err_set_string("PyExc_TypeError", "Expected a tree, not a number.")
    return extending.NativeValue(python.long_as_voidptr(struct), python.c_api_error())


@extending.infer_getattr
class FieldTypes(AttributeTemplate):
    key = AddressType

    def generic_resolve(self, kind: AddressType, name: str) -> Any:  # type: ignore[override]
        return kind.owner.field_dict.get(name)


def fields_at(context: Any, builder: Any, kind: AddressType, address: Any) -> Any:
    payload = kind.owner.get_data_type()
    pointer = builder.bitcast(address, context.get_value_type(payload).as_pointer())
    return context.make_helper(builder, payload, ref=pointer)


@extending.lower_getattr_generic(AddressType)
def read_field(context: Any, builder: Any, kind: AddressType, address: Any, name: str) -> Any:
    value = getattr(fields_at(context, builder, kind, address), name)
    return impl_ret_borrowed(context, builder, kind.owner.field_dict[name], value)


@extending.lower_setattr_generic(AddressType)
def write_field(context: Any, builder: Any, signature: Any, arguments: Any, name: str) -> None:
    (kind, given), (address, value) = signature.args, arguments
    fields, wanted = fields_at(context, builder, kind, address), kind.owner.field_dict[name]
    value = context.cast(builder, value, given, wanted)
    if isinstance(wanted, types.Array):
        context.nrt.incref(builder, wanted, value)
        context.nrt.decref(builder, wanted, getattr(fields, name))
    setattr(fields, name, value)

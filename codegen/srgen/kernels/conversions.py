"""From a node's inputs to the C++ types of ATen's operators. The helpers are in srgen/kernel.h."""

import re

from srgen.kernels.model import Input
from srgen.schema.model import Argument

_READS = {
    "Tensor": "{}.toTensor()",
    "Tensor?": "{}.toOptional<at::Tensor>()",
    "Tensor[]": "{}.toTensorVector()",
    "Scalar": "{}.toScalar()",
    "Scalar?": "{}.toOptional<at::Scalar>()",
    "int": "{}.toInt()",
    "int?": "{}.toOptional<int64_t>()",
    "int[]": "{}.toDimVector()",
    "int[]?": "optional_ints({})",
    "float": "{}.toDouble()",
    "float?": "{}.toOptional<double>()",
    "float[]": "{}.toDoubleVector()",
    "float[]?": "optional_floats({})",
    "bool": "{}.toBool()",
    "bool?": "{}.toOptional<bool>()",
    "str": "{}.toStringView()",
    "str?": "{}.toOptional<std::string_view>()",
    "ScalarType": "{}.toScalarType()",
    "ScalarType?": "{}.toOptional<at::ScalarType>()",
    "Layout?": "{}.toOptional<at::Layout>()",
    "Device?": "{}.toOptional<at::Device>()",
    "MemoryFormat": "{}.toMemoryFormat()",
    "MemoryFormat?": "{}.toOptional<at::MemoryFormat>()",
    "Generator?": "{}.toOptional<at::Generator>()",
}


def is_convertible(argument: Argument) -> bool:
    return unsized_type(argument) in _READS


def convert(argument: Argument, index: int) -> Input:
    type_ = unsized_type(argument)
    passed = argument.name
    if argument.type.base == "SymInt" and argument.type.is_list:
        passed = f"symbolic({passed})"
    elif type_ == "int[]?":
        passed = f"borrowed({passed})"
    return Input(argument.name, _READS[type_].format(f"node.Input({index})"), passed)


def unsized_type(argument: Argument) -> str:
    return re.sub(r"\[\d+\]", "[]", argument.type.plain)

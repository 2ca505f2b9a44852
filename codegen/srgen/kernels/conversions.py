"""From a node's inputs to the C++ types of ATen's operators. The helpers are in srgen/kernel.h."""

from srgen.kernels.kernel_plan import Input
from srgen.schema.declarations import Argument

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
    return argument.type.unsized in _READS


def convert(argument: Argument, index: int) -> Input:
    type_ = argument.type.unsized
    passed = argument.name
    if argument.type.base == "SymInt" and argument.type.is_list:
        passed = f"symbolic({passed})"
    elif type_ == "int[]?":
        passed = f"borrowed({passed})"
    return Input(argument.name, _READS[type_].format(f"node.Input({index})"), passed)

// Each parameter gets an earlier value of its type, or a fresh one; an int is from -2 to 2. Each
// returned value is there for later nodes, but a function named pack_... returns one tuple.
R"(
# Views, and ops that may hand back their argument

def transposed(x: Tensor, i: int, j: int): return x.transpose(i, j)
def swapped(x: Tensor): return x.permute(0, 2, 1)
def selected(x: Tensor, dim: int, i: int): return x.select(dim, i)
def sliced(x: Tensor, i: int): return x[i:]
def stepped(x: Tensor): return x[..., ::2]
def narrowed(x: Tensor, dim: int): return x.narrow(dim, 0, 1)
def unsqueezed(x: Tensor, dim: int): return x.unsqueeze(dim)
def squeezed(x: Tensor, dim: int): return x.squeeze(dim)
def viewed(x: Tensor): return x.view(-1)
def reshaped(x: Tensor): return x.reshape(x.size(0), -1)
def reshaped_as(x: Tensor, y: Tensor): return x.reshape_as(y)
def flattened(x: Tensor, dim: int): return x.flatten(dim)
def expanded(x: Tensor): return x[:1].expand_as(x)
def dense(x: Tensor): return x.contiguous()
def detached(x: Tensor): return x.detach()
def converted(x: Tensor, copy: bool): return x.to(6, False, copy)
def converted_like(x: Tensor, y: Tensor): return x.to(y)
def typed_as(x: Tensor, y: Tensor): return x.type_as(y)
def on_cpu(x: Tensor): return x.cpu() if x.device == torch.device("cpu") else x
def cloned(x: Tensor): return x.clone()

# Writes

def added_to(x: Tensor, y: Tensor): return x.add_(y)
def scaled(x: Tensor): x.mul_(2)
def rectified(x: Tensor): return x.relu_()
def zeroed_row(x: Tensor, i: int): x[i].zero_()
def filled(x: Tensor, i: int): return x.fill_(i)
def copied_into(x: Tensor, y: Tensor): x.copy_(y)
def updated_product(x: Tensor, y: Tensor, z: Tensor): return (x * y).add_(z)
def constant_made(x: Tensor): return x + torch.ones(1)
def constant_kept(): return torch.arange(3.0)

# Lists

def listed(x: Tensor, y: Tensor): return [x, y]
def listed_alone(x: Tensor): return [x]
def split(x: Tensor, dim: int): return x.split(1, dim)
def chunked(x: Tensor, dim: int): return x.chunk(2, dim)
def unbound(x: Tensor, dim: int): return x.unbind(dim)
def item(xs: List[Tensor], i: int): return xs[i]
def appended(xs: List[Tensor], y: Tensor): xs.append(y)
def replaced(xs: List[Tensor], i: int, y: Tensor): xs[i] = y
def popped(xs: List[Tensor]): return xs.pop()
def whole_slice(xs: List[Tensor]): return xs[:]
def later_items(xs: List[Tensor], i: int): return xs[i:]
def list_copy(xs: List[Tensor]): return list(xs)
def joined(xs: List[Tensor], ys: List[Tensor]): return xs + ys
def repeated(xs: List[Tensor]): return xs * 2
def extended(xs: List[Tensor], ys: List[Tensor]): xs += ys
def unpacked_list(xs: List[Tensor]):
    a, b = xs
    return a, b

# Tuples, dicts and optionals

def pack_pair(x: Tensor, y: Tensor): return x, y
def first_of(pair: Tuple[Tensor, Tensor], i: int): return pair[i]
def unpacked_pair(pair: Tuple[Tensor, Tensor]):
    a, b = pair
    return a, b
def keyed(x: Tensor, y: Tensor): return {"a": x, "b": y}
def looked_up(table: Dict[str, Tensor]): return table["a"]
def looked_up_twice(table: Dict[str, Tensor]): return table["b"], table["a"], table["b"]
def stored(table: Dict[str, Tensor], x: Tensor): table["a"] = x
def values_of(table: Dict[str, Tensor]): return table.values()
def given_or(maybe: Optional[Tensor], x: Tensor): return x if maybe is None else maybe

# Numbers

def size_of(x: Tensor, dim: int): return x.size(dim)
def length_of(xs: List[Tensor]): return len(xs)
def is_long(x: Tensor): return x.numel() > 8
def is_positive(x: Tensor): return bool(x.sum() > 0)
def negated(flag: bool): return not flag
def summed(i: int, j: int): return i + j - 1
def shown(x: Tensor): print(x.dim())
def formatted(x: Tensor): return "{} by {}".format(x.dim(), x.numel())

# What the passes look for, and its neighbours

def concatenated(xs: List[Tensor], dim: int): return torch.cat(xs, dim)
def stacked(xs: List[Tensor], dim: int): return torch.stack(xs, dim)
def concatenated_here(x: Tensor, y: Tensor, dim: int): return torch.cat([x, y, x], dim)
def stacked_here(x: Tensor, y: Tensor, dim: int): return torch.stack([x, y], dim)
def swapped_sum(x: Tensor, dim: int, keep: bool): return x.permute(0, 2, 1).sum([dim], keep)
def swapped_softmax(x: Tensor, dim: int):
    y = x.permute(0, 2, 1).softmax(dim)
    return y, y.permute(0, 2, 1)
def signed_log(x: Tensor): return x.sign() * x.abs().log1p()
def signed_log_with_parts(x: Tensor):
    sign, size = x.sign(), x.abs()
    return size, sign * size.log1p()
def unpacked_pairs(s: Tuple[Tensor, Tensor], t: Tuple[Tensor, Tensor]):
    a, b = s
    c, d = t
    return a, b, c, d
def split_and_squeezed(x: Tensor, dim: int):
    a, b = x[:2].split(1, 0)
    return a.squeeze(dim), b.squeeze(dim)
def chosen(flag: bool, x: Tensor, y: Tensor): return x if flag else y
def clamped_without_nan(x: Tensor): return x.clamp(-1, 1).nan_to_num()
)"

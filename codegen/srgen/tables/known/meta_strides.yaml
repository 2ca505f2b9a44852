# Meta kernels that foretell other strides than the CPU's result has.

- id: meta-drops-channels-last
  cause: For a channels-last input the CPU kernel keeps that format, and the C++ meta kernel does not.
  owner: eager
  reproducer: |
    x = ones(1, 2, 2, 2).contiguous(memory_format=torch.channels_last)
    real, foretold = (torch.native_channel_shuffle(one, 2) for one in (x, x.to("meta")))
    assert real.stride() == foretold.stride(), "other strides"  # raises: other strides
  ops:
    - native_channel_shuffle.default
    - pixel_shuffle.default
    - pixel_unshuffle.default
    - reflection_pad3d.default
    - reflection_pad3d_backward.default
    - replication_pad2d.default
    - replication_pad3d.default
    - slow_conv_transpose2d.default
  trigger: strided_input
  kinds: [meta_strides]
  cure: contiguous

- id: composite-takes-another-path-on-meta
  cause: The op is built of other ops on meta than on the CPU, and those lay their result out otherwise.
  owner: eager
  reproducer: |
    x = torch.zeros(2, 3).long().t()
    real, foretold = (torch.nn.functional.one_hot(one, 2) for one in (x, x.to("meta")))
    assert real.stride() == foretold.stride(), "other strides"  # raises: other strides
  ops: [masked_select_backward.default, max_pool1d.default, one_hot.default]
  trigger: strided_input
  kinds: [meta_strides]
  cure: contiguous

# Fourier transforms and window functions.

- ops: [fft_fft, fft_ifft, fft_rfft, fft_irfft, fft_hfft, fft_ihfft]
  args:
    n: choice(k + 1, 3, 1) # padded, cut, a single point
    dim: -1
    norm: &norms choice("ortho", "forward", "backward")

# s pads one dimension and cuts the next. It has a length for each of dim.
- ops: ["fft_*fft2", "fft_*fftn"]
  let:
    count: len(dim) if dim else 2
  args:
    s: choice([m + 1, k // 2 + 1, 4][:count], [-1, 4, -1][:count])
    dim: [-2, -1]
    norm: *norms

- ops: ["fft_ifft", "fft_ifft[2n]", "fft_irfft*", "fft_hfft*"]
  args:
    self: randn(shape, dtype=complex64)
  cases:
    real:
      self: randn(shape)

- ops: [fft_fftfreq, fft_rfftfreq]
  args:
    n: choice(k, k + 1)
    d: 0.25

# The public functions wrap and check the dimensions; these kernels rely on it.
- ops: [_fft_r2c, _fft_c2c, _fft_c2r]
  dims: []
  args:
    self: randn(n, m, k, dtype=complex64)
    dim: choice([1, 2], [0], [2], [2, 0], [0, 1, 2])
    normalization: choice(1, 0, 2) # by the root of n, none, by n

- ops: [_fft_r2c]
  args:
    self: randn(n, m, k)

- ops: [_fft_c2r]
  let:
    odd: choice(1, 0)
  args:
    last_dim_size: 2 * (size(self, dim[-1]) - 1) + odd

- ops: [stft]
  args:
    self: randn(n, 4 * k)
    n_fft: choice(8, 7)
    hop_length: choice(3, 1)
    win_length: 6
    window: randn(win_length if win_length else n_fft)
    pad_mode: choice("reflect", "constant", "replicate", "circular")
    return_complex: true
  cases:
    one_signal:
      self: randn(4 * k)

- ops: [stft.center]
  cases:
    aligned_to_window:
      center: false
      align_to_window: true

# The windows must overlap, and their sum be nowhere zero.
- ops: [istft]
  let:
    bins: n_fft // 2 + 1 if onesided else n_fft
  args:
    self: randn(n, bins, k, dtype=complex64)
    n_fft: choice(8, 7)
    hop_length: choice(3, 2)
    win_length: 6 if center else n_fft
    window: hamming_window(win_length if win_length else n_fft)
    onesided: false
    length: k + 2
  cases:
    padded:
      win_length: None
      length: 4 * k
    one_signal:
      self: randn(bins, k, dtype=complex64)

- ops: [bartlett_window, blackman_window, hamming_window, hann_window, kaiser_window]
  args:
    window_length: choice(k, k + 1)

- ops: [hamming_window]
  args:
    alpha: 0.6
    beta: 0.3

- ops: [kaiser_window]
  args:
    beta: choice(5.0, 0.0)

- ops: [_cufft_get_plan_cache_size, _cufft_get_plan_cache_max_size]
  skip: needs CUDA

#!/bin/sh
# Puts what `make gpu-check` needs beside torch into one folder, for a machine with no network.
set -eu

folder=$1
mkdir -p "$folder/packages"
(
  cd "$folder/packages"
  # The shared library's package has its version in its name.
  runtime=$(apt-cache depends libbenchmark-dev | sed -n 's/.*Depends: \(libbenchmark.*\)/\1/p')
  # shellcheck disable=SC2086 # a list of words
  apt-get download -qq libgtest-dev libgmock-dev libbenchmark-dev nlohmann-json3-dev $runtime
  for package in *.deb; do dpkg-deb -x "$package" ..; done
)
rm -r "$folder/packages" "$folder/usr/share/doc"
# These are pure Python or use its stable ABI, so they serve any version of it.
"$PYTHON" -m pip install --quiet --upgrade --no-compile --target "$folder/python" 'click>=8.5' psutil rich
echo "Carry the checkout and $folder, and run \`make gpu-check\` there."

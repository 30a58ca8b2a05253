export const SMALL_BASE = "HuggingFaceTB/SmolLM2-135M";

/** What uv and Hugging Face need in order to find their caches and the network. None of Understudy's own settings. */
export const MACHINE_SETTINGS = Object.fromEntries(
  Object.entries(process.env).filter(([name]) =>
    /^(HOME|XDG_|NODE_EXTRA_CA|UV_|HF_|SSL_|OMP_|CUDA_)|_PROXY$/i.test(name),
  ),
);

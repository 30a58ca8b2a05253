"""Fine-tunes a chat model on the owner's replies, and leaves a folder that Ollama can import."""

import type { Ref } from "preact";

export const PHOTOS = "image/*,.heic,.heif";

interface Props {
  /** It is hidden, so a button opens it by clicking this. */
  picker: Ref<HTMLInputElement>;
  accept?: string;
  onChosen(files: File[]): void;
}

export function FilePicker({ picker, accept, onChosen }: Props) {
  return (
    <input
      ref={picker}
      type="file"
      accept={accept}
      multiple
      hidden
      onChange={({ currentTarget }) => {
        onChosen([...(currentTarget.files ?? [])]);
        // Otherwise choosing the same file again would not count as a change.
        currentTarget.value = "";
      }}
    />
  );
}

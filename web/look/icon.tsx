const PATHS = {
  up: "M12 19V5M6 11l6-6 6 6",
  down: "M12 5v14M6 13l6 6 6-6",
  close: "M6 6l12 12M18 6L6 18",
  chevron: "M9 6l6 6-6 6",
  camera:
    "M3 9a2 2 0 0 1 2-2h2l2-3h6l2 3h2a2 2 0 0 1 2 2v9a2 2 0 0 1-2 2H5a2 2 0 0 1-2-2zM12 9.5a3.5 3.5 0 1 0 0 7 3.5 3.5 0 0 0 0-7",
  back: "M15 6l-6 6 6 6",
  chats: "M12 4c5 0 9 3 9 7.5S17 19 12 19l-3-.4L4 20l1.3-3.5C4 15.2 3 13.5 3 11.5 3 7 7 4 12 4z",
  bell: "M6 10a6 6 0 0 1 12 0v5l2 3H4l2-3zM10 21h4",
  people:
    "M9 5a3.5 3.5 0 1 0 0 7 3.5 3.5 0 0 0 0-7M2.5 20a6.5 5 0 0 1 13 0M16 5.5a3.3 3.3 0 0 1 0 6.3M18.5 15.5c2 .8 3 2.5 3 4.5",
  book: "M12 7c-2-2-5-2-9-2v13c4 0 7 0 9 2 2-2 5-2 9-2V5c-4 0-7 0-9 2zM12 7v13",
  mask: "M4 5c5 1.5 11 1.5 16 0v7a8 8 0 0 1-16 0zM8 11h2M14 11h2M9.5 15c1.5 1.3 3.5 1.3 5 0",
  chart: "M5 20v-7M12 20V5M19 20V10",
  pen: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  wave: "M4 10v4M8 7v10M12 4v16M16 8v8M20 11v2",
  sliders: "M4 8h9M17 8h3M4 16h3M11 16h9M15 6a2 2 0 1 0 0 4 2 2 0 0 0 0-4M9 14a2 2 0 1 0 0 4 2 2 0 0 0 0-4",
  flag: "M6 21V4h12l-3 4.5 3 4.5H6",
  phone: "M9 3h6a2 2 0 0 1 2 2v14a2 2 0 0 1-2 2H9a2 2 0 0 1-2-2V5a2 2 0 0 1 2-2zM11 18h2",
  pause: "M9 6v12M15 6v12",
  play: "M8 5l11 7-11 7z",
  prompt: "M5 7l5 5-5 5M13 17h6",
  sun: "M3 19h18M7 15a5 5 0 0 1 10 0M12 4v2M4.5 8l1.4 1.4M19.5 8l-1.4 1.4",
  file: "M6 3h8l5 5v13H6zM14 3v5h5",
  more: "M4 7h16M4 12h16M4 17h16",
};

export type IconName = keyof typeof PATHS;

/** Decoration only: whatever holds an icon carries its own label. */
export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

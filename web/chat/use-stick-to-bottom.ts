import { useLayoutEffect, useRef, useState } from "preact/hooks";

const NEAR_BOTTOM_PX = 32;

/** Keeps a scroller at its end while its content grows (pictures load late), unless the reader has scrolled up. */
export function useStickToBottom() {
  const scroller = useRef<HTMLDivElement>(null);
  const content = useRef<HTMLDivElement>(null);
  const position = useRef({ stuck: true, top: 0 });
  const [scrolledUp, setScrolledUp] = useState(false);

  function setStuck(stuck: boolean) {
    position.current = { stuck, top: scroller.current?.scrollTop ?? 0 };
    setScrolledUp(!stuck);
  }

  function jumpToBottom() {
    scroller.current?.scrollTo({ top: scroller.current.scrollHeight });
    setStuck(true);
  }

  function onScroll() {
    if (!scroller.current) return;
    const { scrollTop, scrollHeight, clientHeight } = scroller.current;
    const nearBottom = scrollHeight - clientHeight - scrollTop < NEAR_BOTTOM_PX;
    // Growing content also leaves the end behind, so only a move upwards lets go.
    setStuck(nearBottom || (position.current.stuck && scrollTop >= position.current.top));
  }

  useLayoutEffect(() => {
    const observer = new ResizeObserver(() => position.current.stuck && jumpToBottom());
    for (const element of [scroller.current, content.current]) if (element) observer.observe(element);
    return () => observer.disconnect();
  }, []);

  return { scroller, content, scrolledUp, onScroll, jumpToBottom };
}

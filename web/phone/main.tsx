import "../look/theme.css";
import { render } from "preact";
import { PhonePage } from "./phone-page.js";

render(<PhonePage />, document.body);

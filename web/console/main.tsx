import "../look/theme.css";
import "../look/parts.css";
import "./parts/controls.css";
import { render } from "preact";
import { applyTheme } from "../look/theme.js";
import { Shell } from "./shell.js";

applyTheme();
render(<Shell />, document.body);

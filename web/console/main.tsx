import "../look/theme.css";
import "../look/parts.css";
import "./parts/controls.css";
import { render } from "preact";
import { startOwnersPage } from "../look/start.js";
import { Shell } from "./shell.js";

startOwnersPage();
render(<Shell />, document.body);

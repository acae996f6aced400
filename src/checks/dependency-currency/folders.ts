export { folderOf } from "../../domain/paths.js";

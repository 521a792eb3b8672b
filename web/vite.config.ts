import { defineConfig } from "vite";

// Relative addresses let the files stand in any folder.
export default defineConfig({ base: "./", build: { modulePreload: false } });

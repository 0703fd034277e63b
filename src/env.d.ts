/// <reference types="@astrojs/starlight" />

declare namespace App {
  interface Locals {
    /** Whether a lab has been put on the page being built. */
    hasLab?: boolean;
  }
}

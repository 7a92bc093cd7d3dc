cp echo.in echo.out

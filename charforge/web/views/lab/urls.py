from django.urls import path

from charforge.web.views.lab import views

urlpatterns = [
    path("", views.MethodsPage.as_view(), name="lab"),
    path("dice/", views.DicePage.as_view(), name="lab-dice"),
    path("checks/", views.ChecksPage.as_view(), name="lab-checks"),
    path("bands/", views.BandsPage.as_view(), name="lab-bands"),
    path("forecast/", views.ForecastPage.as_view(), name="lab-forecast"),
]

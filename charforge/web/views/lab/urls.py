from django.urls import path

from charforge.web.views.lab import views

urlpatterns = [
    path("", views.Methods.as_view(), name="lab"),
    path("dice/", views.Dice.as_view(), name="lab-dice"),
    path("checks/", views.Checks.as_view(), name="lab-checks"),
    path("forecast/", views.Forecast.as_view(), name="lab-forecast"),
]

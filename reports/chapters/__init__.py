"""The chapters of the balance report. Each measures something and gives a Page whose first finding is its headline."""
